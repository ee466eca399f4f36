-- 10,000 equal values, which no split can separate, hide neither each other nor their neighbours.
\ir support/begin.psql

CALL add_probes(2);
INSERT INTO items (v) SELECT v FROM probes, generate_series(1, 10000) WHERE id = 1;
CALL add_items(200);

\ir support/both_builds.psql

SELECT * FROM finish();
