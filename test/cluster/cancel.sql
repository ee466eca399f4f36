-- A build or a scan can be cancelled at any moment, and leaves its connection fit to try again.
\ir support/begin.psql

CALL add_items(8000);
CALL add_probes(2);
CALL connect('worker');

-- Cancels a statement ever later, until it gets to its end.
CREATE FUNCTION times_cancelled(statement text) RETURNS integer LANGUAGE plpgsql AS $$
BEGIN
  FOR attempt IN 0..30 LOOP
    BEGIN
      CALL run('worker', format('SET LOCAL statement_timeout = %s; %s', ceil(1.5 ^ attempt), statement));
      RETURN attempt;
    EXCEPTION WHEN query_canceled THEN
    END;
  END LOOP;
  RAISE 'never finished: %', statement;
END $$;

SELECT cmp_ok(times_cancelled(format('CREATE INDEX ON items USING %I (v)', method())), '>', 0,
              'a build is cancelled');
SELECT is(count(*), 1::bigint, 'only the last attempt leaves an index')
FROM pg_index WHERE indrelid = 'items'::regclass;

SELECT cmp_ok(times_cancelled(format('DO $$BEGIN PERFORM indexed_answer(%L, v) FROM probes; END$$', query)),
              '>', 0, 'a scan is cancelled: ' || name)
FROM searches WHERE name IN ('every row by <->', 'a radius');

SELECT is(ask('worker', format('SELECT disagreement(%L)', query)), NULL, 'the same connection then finds ' || name)
FROM searches;

SELECT * FROM finish();
