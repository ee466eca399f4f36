-- kill -9 when VACUUM has cleaned some of the index's pages.
\ir support/begin.psql

CALL add_items(8000);
CALL add_probes(2);
CREATE INDEX ON items USING :method (v);
VACUUM items;
CHECKPOINT;

-- These fill few of the table's pages, so a slowed VACUUM spends nearly all its time in the index.
DELETE FROM items WHERE id <= 100;
CALL connect('vacuum');
CALL run('vacuum', 'SET vacuum_cost_delay = 25; SET vacuum_cost_limit = 1; SET vacuum_cost_page_dirty = 0');
CALL launch('vacuum', 'VACUUM (INDEX_CLEANUP on) items');

\set is_in_index 'EXISTS (SELECT FROM pg_stat_progress_vacuum WHERE phase = ''vacuuming indexes'')'
CALL wait_until(:'is_in_index');
CALL wait_until(format('%s AND pg_current_wal_insert_lsn() > %L', :'is_in_index', pg_current_wal_insert_lsn()));

-- Its commit flushes what VACUUM has logged.
CALL add_items(10);

\ir support/crash.psql

SELECT is(cardinality((indexed_answer(:'every_row', sample())).ids), 7910, 'every committed row is found');
SELECT every_search_agrees('after recovery');

-- An entry that outlived its row would now point at a new one.
VACUUM (INDEX_CLEANUP on) items;
CALL add_items(200);
SELECT every_search_agrees('after a whole VACUUM and more inserts');

SELECT * FROM finish();
