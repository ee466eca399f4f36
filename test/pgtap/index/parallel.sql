-- Workers help to build, and to scan.
\ir support/begin.psql
\ir ../support/log.psql

CALL add_items(8000);
INSERT INTO items (v) SELECT NULL FROM generate_series(1, 5);
CALL add_probes(3);

ALTER TABLE items SET (parallel_workers = 2);
SELECT is(times_logged('faceknn launched 2 ', 'CREATE INDEX ON items USING faceknn (v)'), 1, 'a build takes workers');
SELECT every_search_agrees('after a parallel build');
REINDEX TABLE CONCURRENTLY items;
SELECT every_search_agrees('after a concurrent one');

ALTER TABLE items SET (parallel_workers = 0);
\set search 'SELECT id FROM items ORDER BY v <-> (SELECT v FROM probes WHERE id = 1) LIMIT 10'
SET enable_sort = off;
SELECT is(times_logged('faceknn launched', :'search'), 0, 'a small index is scanned alone');
SET parallel_setup_cost = 0;
SELECT is(times_logged('faceknn launched 2 ', :'search'), 1, 'unless workers cost nothing');
SELECT every_search_agrees('with workers');
SELECT lives_ok('CREATE TABLE written AS ' || :'search', 'a statement that writes may have them');

SET max_parallel_workers = 0;
SELECT agrees(:'nearest_ten', 'when the server has none to spare');
ALTER TABLE items SET (parallel_workers = 2);
REINDEX TABLE items;
SELECT agrees(:'every_row', 'or none for a build');
SET max_parallel_workers_per_gather = 0;
SELECT is(times_logged('faceknn launched', :'search'), 0, 'max_parallel_workers_per_gather limits them');

SELECT * FROM finish();
