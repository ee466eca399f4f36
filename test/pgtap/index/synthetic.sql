-- Ordinary values, with probes among them, equal to one, and far from all.
\ir support/begin.psql

-- Wide vectors fill as many pages with fewer rows.
CALL add_items(CASE WHEN :dimensions > 1000 THEN 300 ELSE 3000 END);
CALL add_probes(4);
CALL add_probes(1, population => 3);
INSERT INTO probes (v) SELECT v FROM items WHERE id = 7;

\ir support/both_builds.psql

SELECT every_operator_agrees('SELECT id, $1 <-> v FROM items ORDER BY 2 LIMIT 10', 'the probe on the left');

SELECT * FROM finish();
