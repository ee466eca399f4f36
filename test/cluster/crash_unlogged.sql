-- A crash empties an unlogged table, and must leave its index empty and usable.
\ir support/begin.psql

ALTER TABLE items SET UNLOGGED;
CALL add_items(4000);
CALL add_probes(2);
CREATE INDEX ON items USING :method (v);
CALL add_items(200);
SELECT count(disagreement(query)) AS earlier_disagreements FROM searches \gset

\ir support/crash.psql

SELECT is(:earlier_disagreements, 0, 'searches agreed before the crash');
SELECT is((indexed_answer(:'every_row', sample())).ids, '{}', 'the index is empty');

CALL add_items(1000);
SELECT every_search_agrees('refilled');

SELECT * FROM finish();
