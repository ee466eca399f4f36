-- kill -9 while two connections insert.
\ir support/begin.psql

CALL add_items(4000);
CALL add_probes(2);
CREATE INDEX ON items USING :method (v);
CHECKPOINT;

CREATE PROCEDURE insert_for_ever() LANGUAGE plpgsql AS $$
BEGIN
  LOOP
    CALL add_items(7);
    COMMIT;
  END LOOP;
END $$;

CALL connect('first');
CALL connect('second');
CALL launch('first', 'CALL insert_for_ever()');
CALL launch('second', 'CALL insert_for_ever()');
CALL wait_until('count(*) > 6000 FROM items');
SELECT array_agg(id) AS committed FROM items \gset

\ir support/crash.psql

SELECT ok((indexed_answer(:'every_row', sample())).ids @> :'committed', 'every committed row is found');
SELECT every_search_agrees('after recovery');

VACUUM items;
CALL add_items(500);
SELECT every_search_agrees('after a VACUUM and more inserts');

SELECT * FROM finish();
