-- pg_stat_progress_create_index follows a build.
\ir support/begin.psql
\ir support/gate.psql

CALL add_items(4000);
CALL build_up_to_gate(format('CREATE INDEX ON items USING %I (v) WHERE passes_gate(id)', method()));
CREATE TABLE halfway AS SELECT * FROM pg_stat_progress_create_index WHERE relid = 'items'::regclass;
CALL finish_build();

SELECT matches((SELECT phase FROM halfway), '^building index: .', 'the phase has a name of its own');
SELECT is((SELECT blocks_total FROM halfway), pg_relation_size('items') / current_setting('block_size')::integer,
          'the total is the table''s pages');
SELECT ok((SELECT blocks_done BETWEEN 0.4 * blocks_total AND 0.6 * blocks_total FROM halfway),
          'about half of them are done');

SELECT * FROM finish();
