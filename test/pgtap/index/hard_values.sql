-- Grey, flat, extreme, equal and nearly equal values, as rows and as probes, among ordinary ones.
\ir support/begin.psql
\ir support/hard_values.psql

SELECT is(count(DISTINCT v), count(*), 'values one ulp apart are distinct')
FROM hard_values WHERE kind = 'one ulp apart';

CALL add_items(100);
INSERT INTO items (v) SELECT v FROM hard_values ORDER BY random();
CALL add_probes(1);
INSERT INTO probes (v) SELECT DISTINCT ON (kind) v FROM hard_values ORDER BY kind, random();

\ir support/both_builds.psql

SELECT agrees($$
  SELECT id, v <-> (SELECT v FROM probes WHERE id = 1) FROM items ORDER BY v <-> $1, 2
$$, 'a second distance breaks the first one''s ties') FROM operators WHERE operator = '<->';

SET face_gaussian.recall = 0.5;
SELECT every_operator_agrees(format('SELECT * FROM (%s OFFSET 0) scan ORDER BY id', :'every_row'),
                             'an approximate scan returns every row once');

SELECT * FROM finish();
