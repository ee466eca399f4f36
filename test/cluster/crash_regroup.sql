-- kill -9 when VACUUM has written part of a new generation.
\ir support/begin.psql

CALL add_items(4000);
CALL add_probes(2);
CREATE INDEX ON items USING :method (v);
CALL add_items(4000);
VACUUM (INDEX_CLEANUP off) items;
CHECKPOINT;
SELECT pg_relation_size('items_v_idx') AS old_size \gset

CALL connect('vacuum');
CALL run('vacuum', 'SET vacuum_cost_delay = 20; SET vacuum_cost_limit = 40; SET vacuum_cost_page_hit = 0');
CALL launch('vacuum', 'VACUUM items');
CALL wait_until(format('pg_relation_size(''items_v_idx'') > %s', :old_size * 5 / 4));

-- It does not wait, and its commit flushes what VACUUM has logged.
CALL add_items(10);

\ir support/crash.psql

SELECT is(generation_of('items_v_idx'), 1, 'the old generation is still current');
SELECT is(cardinality((indexed_answer(:'every_row', sample())).ids), 8010, 'every committed row is found');
SELECT every_search_agrees('after recovery');

VACUUM items;
SELECT is(generation_of('items_v_idx'), 2, 'the next VACUUM regroups');
SELECT cmp_ok(pg_relation_size('items_v_idx') / :old_size::numeric, '<', 2.15, 'in the pages of the first try');
CALL add_items(200);
SELECT every_search_agrees('after that, and more inserts');

SELECT * FROM finish();
