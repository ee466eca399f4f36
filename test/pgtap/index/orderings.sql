-- Plain comparisons, several orderings, and rows that are locked or deleted as they are found.
\ir support/begin.psql

CALL add_items(4000);
INSERT INTO items (v) SELECT v FROM items WHERE id <= 50 UNION ALL VALUES (NULL:::base_type);
CALL add_probes(2);
CREATE INDEX ON items USING :method (v);
ANALYZE items;
SELECT v AS probe FROM probes WHERE id = 1 \gset

\if :is_gist
  SELECT is_empty(format('SELECT index_scans(%L, v) FROM probes', replace(:'nearest_ten', '<->', oprname)),
                  'the planner passes GiST over for ' || oprname)
  FROM pg_operator WHERE oprleft = :'base_type'::regtype AND oprright = oprleft AND oprresult = 'float8'::regtype
    AND oprname NOT IN (TABLE operators);
  SELECT ok(searches_index('SELECT id FROM items WHERE face_within(v, $1, 0.1)', v), 'and takes it for a radius') FROM probes;
\else
  \set tenth '(SELECT (v <-> $1) + 0 FROM items ORDER BY 1 OFFSET 9 LIMIT 1)'
  CREATE VIEW comparisons AS
  SELECT replace(format('SELECT id, v <-> $1 FROM items WHERE ' || comparison || ending, :'tenth'), '<->', operator) AS query
  FROM operators, unnest(ARRAY['v <-> $1 < %s', '$1 <-> v <= %s', '%s::real > v <-> $1', 'v <-> $1 BETWEEN -1e9 AND %s']) comparison,
       unnest(ARRAY[' ORDER BY id', ' ORDER BY 2 LIMIT 20']) ending;
  SELECT agrees(query, query) FROM comparisons;
  SELECT is_empty($$SELECT query FROM comparisons, probes
                    WHERE NOT EXISTS (SELECT FROM index_scans(query, v) node WHERE node ? 'Index Cond')$$,
                  'each is the index''s condition, unprompted');
  SELECT agrees(format('SELECT id, v <-> $1 FROM items WHERE v <-> $1 > %s ORDER BY 2 LIMIT 5', :'tenth'), 'a floor is no radius');

  SELECT is(indexed_answer(query, v), sequential_answer(query, v), 'a second ordering decides after ' || first)
  FROM probes, unnest(ARRAY['v <-> (SELECT v FROM probes WHERE false)',
                            format('v %s %L', (SELECT min(operator) FROM operators WHERE operator <> '<->'), :'probe')]) first,
       format('SELECT 0, v <-> $1 FROM items ORDER BY %s, 2 LIMIT 10', first) query;

  CREATE INDEX by_expression ON items USING :method ((CASE WHEN id % 2 = 0 THEN v END)) WHERE id % 3 > 0;
  SELECT agrees('SELECT id, CASE WHEN id % 2 = 0 THEN v END <-> $1 FROM items WHERE id % 3 > 0 ORDER BY 2', 'a partial index on an expression');
  SELECT throws_ok(format('SELECT FROM items WHERE v <@ ROW(%L, 1, 99)::%s_ball', :'probe', :'base_type'), '22023', NULL, 'a ball names a real operator');
\endif

SET enable_seqscan = off;
SELECT format('FROM items ORDER BY v <-> %L LIMIT 3', :'probe') AS nearest \gset
SELECT results_eq(format('SELECT id %s FOR UPDATE', :'nearest'), 'SELECT id ' || :'nearest', 'rows can be locked');
SELECT array_agg(id) AS doomed FROM (SELECT id :nearest) found \gset
WITH gone AS (DELETE FROM items WHERE ctid IN (SELECT ctid :nearest) RETURNING id)
SELECT ok(array_agg(id) @> :'doomed' AND count(*) = 3, 'and deleted by their ctid') FROM gone;

\setenv SETTINGS 'SET search_path = scratch, public, elsewhere; SET enable_seqscan = off; SET enable_sort = off; '
\setenv DOOMED 'SELECT ctid FROM items ORDER BY v <-> (SELECT v FROM probes WHERE id = 2) LIMIT 9'
\set deleted `psql -XqAt -c "$SETTINGS" -c "DELETE FROM items WHERE ctid IN ($DOOMED) RETURNING id" | wc -l`
SELECT is(:deleted, 9, 'also by a connection that has yet to load the library');

SELECT * FROM finish();
