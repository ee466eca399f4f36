-- kill -9 during one build, and before any checkpoint has followed another.
\ir support/begin.psql
\ir support/gate.psql

CALL add_items(4000);
CALL add_probes(2);
CHECKPOINT;
CREATE INDEX finished ON items USING :method (v);
CALL build_up_to_gate(format('CREATE INDEX CONCURRENTLY unfinished ON items USING %I (v)
                              WHERE passes_gate(id)', method()));
CALL add_items(100);

\ir support/crash.psql

SELECT results_eq($$SELECT indexrelid::regclass::text FROM pg_index
                    WHERE indrelid = 'items'::regclass AND indisvalid$$,
                  ARRAY['finished'], 'only the finished index is valid');
SELECT every_search_agrees('the finished index');

DROP INDEX finished;
REINDEX INDEX unfinished;
SELECT agrees('SELECT id, v <-> $1 FROM items WHERE passes_gate(id) ORDER BY 2',
              'the other can be rebuilt');

SELECT * FROM finish();
