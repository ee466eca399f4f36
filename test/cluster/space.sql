-- An index whose rows keep being replaced stops growing.
\ir support/begin.psql

CALL add_items(4000);
CALL add_probes(2);
CREATE INDEX churned ON items USING :method (v);
SELECT pg_relation_size('churned') AS built_size \gset

-- Without reuse, six rounds would make it four times as large.
SELECT 'DELETE FROM items WHERE id IN (SELECT id FROM items ORDER BY random() LIMIT 2000)',
       'VACUUM items',
       'INSERT INTO items (v) SELECT v FROM stock ORDER BY random() LIMIT 2000'
FROM generate_series(1, 6) \gexec

SELECT cmp_ok(pg_relation_size('churned'), '<', :built_size * 3::bigint / 2, 'freed space is reused');
SELECT every_search_agrees('in reused space');

DELETE FROM items WHERE id IN (SELECT id FROM items LIMIT 1000);
VACUUM items;
SELECT is(reltuples, 3000::real, 'VACUUM counts the entries') FROM pg_class WHERE oid = 'churned'::regclass;

SELECT * FROM finish();
