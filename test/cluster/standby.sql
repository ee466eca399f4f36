-- A standby that learns the whole index from WAL answers as its primary does.
\ir support/begin.psql
\ir support/standby.psql

CREATE FUNCTION standby_agrees(situation text) RETURNS SETOF text LANGUAGE sql AS $$
  SELECT is(min(difference(ask('standby', format('SELECT indexed_answer(%L, v) FROM probes WHERE id = %s',
                                                 query, id))::answer,
                           sequential_answer(query, v))), NULL, situation || ': ' || name)
  FROM searches, probes GROUP BY name
$$;

CALL add_items(4000);
CALL add_probes(2);
CREATE INDEX ON items USING :method (v);
CALL catch_up();
CALL run('standby', 'SET jit = off');
SELECT is(ask('standby', 'SELECT pg_is_in_recovery()'), 't', 'the other server is a standby');
SELECT standby_agrees('a build');

CALL add_items(500, population => 1);
DELETE FROM items WHERE id % 3 = 0;
CALL catch_up();
SELECT standby_agrees('inserts and deletes');

VACUUM items;
CALL add_items(1500);
CALL catch_up();
SELECT standby_agrees('a VACUUM, and rows in the space that it freed');

CALL add_items(500);
VACUUM items;
CALL catch_up();
SELECT cmp_ok(generation_of('items_v_idx'), '>', 1, 'the index was regrouped') WHERE NOT :'is_gist';
SELECT standby_agrees('another VACUUM');

SET face_gaussian.recall = 0.5;
CALL run('standby', 'SET face_gaussian.recall = 0.5');
SELECT is(ask('standby', format('SELECT indexed_answer(%L, v) FROM probes WHERE id = %s', :'nearest_ten', id)),
          indexed_answer(:'nearest_ten', v)::text, 'even an approximate answer is the same')
FROM probes;

\! test/cluster/support/control remove-standby
SELECT * FROM finish();
