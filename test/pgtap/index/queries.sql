-- The shapes of query that reach an index in different ways.
\ir support/begin.psql

CALL add_items(5000);
CALL add_probes(3);
CREATE INDEX ON items USING :method (v);
VACUUM ANALYZE items;

SELECT ok(searches_index(query, v), 'the planner chooses the index unprompted for ' || name)
FROM searches, probes WHERE probes.id = 1 AND name NOT LIKE 'every row%';

SELECT every_operator_agrees('SELECT id, v <-> $1 FROM items WHERE id % 1000 = 0 ORDER BY 2 LIMIT 3',
                             'a filter that keeps 0.1%');
SELECT every_operator_agrees('SELECT id, v <-> $1 FROM items WHERE id % 1000 = 0 ORDER BY 2 LIMIT 10',
                             'a filter that keeps less than the limit');
SELECT every_operator_agrees(:'nearest_ten' || ' OFFSET 1234', 'OFFSET');

SELECT every_operator_agrees($$
  SELECT outer_rows.id * 10000 + found.id, distance
  FROM (SELECT id, CASE WHEN id <> 3 THEN v END AS v FROM items WHERE id <= 4) outer_rows,
    LATERAL (SELECT id, v <-> outer_rows.v AS distance FROM items ORDER BY 2 LIMIT 10) found
$$, 'LATERAL, with a NULL among its probes');

SELECT agrees($$
  (SELECT id, v <-> $1 FROM items ORDER BY 2 LIMIT 10) UNION ALL
  (SELECT -id, v <-> (SELECT v FROM items WHERE id = 1) FROM items ORDER BY 2 LIMIT 10)
$$, 'two scans in one query');

SELECT agrees(format('SELECT 0, count(*) FROM (%s) found', :'every_row'), 'count(*) of an ordered scan');
SELECT agrees('SELECT 0, count(*) FROM items WHERE face_within(v, $1, (SELECT radius_of_ten($1)))',
              'count(*) within a radius');

-- GiST offers to read a whole index for no column at all. PostgreSQL 18 asks faceknn for such a bitmap too.
INSERT INTO items (v) VALUES (NULL);
SET enable_seqscan = off;
\if :is_gist
  SELECT isnt_empty('SELECT index_scans(''SELECT count(*) FROM items'', 0)', 'a bare count(*) reads the index');
\endif
SELECT is(count(*), 5001::bigint, 'a bare count(*) counts every row') FROM items;

SELECT * FROM finish();
