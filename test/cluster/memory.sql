-- A build keeps to its memory, and scans that have too little for one pass are still right.
\ir support/begin.psql

-- Their keys alone are many times either setting. Each value comes five times, so passes end in ties.
INSERT INTO items (v) SELECT v FROM stock, generate_series(1, 5);
CALL add_probes(1);

-- In a new connection, since a peak never falls. It counts what C++ allocates too.
CREATE FUNCTION kilobytes_for(statement text) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
  peak text := $sql$SELECT substring(pg_read_file('/proc/self/status') FROM 'VmPeak:\s*(\d+)')$sql$;
  before integer;
  after integer;
BEGIN
  CALL connect('measured');
  PERFORM ask('measured', 'SELECT v <-> v FROM probes');
  before := ask('measured', peak);
  CALL run('measured', statement);
  after := ask('measured', peak);
  PERFORM dblink_disconnect('measured');
  RETURN after - before;
END $$;

-- The server's own sorts, buffers and caches take some more.
SELECT cmp_ok(kilobytes_for(format('SET maintenance_work_mem = ''1MB'';
                                    CREATE INDEX ON items USING %I (v)', method())),
              '<', 4096, 'a build keeps near a maintenance_work_mem of 1 MB');

-- As wide as a key gets, and all equal.
CREATE TABLE wide AS SELECT array_fill(1::real, '{4096}')::facevector AS v FROM generate_series(1, 20000);
CREATE INDEX ON wide USING :method (v);
SELECT cmp_ok(kilobytes_for(format('SET work_mem = ''1MB''; SET enable_sort = off; SET jit = off; DO $$BEGIN PERFORM %s; END$$', query)),
              '<', 11 * 1024, 'a scan keeps within 10 MB of work_mem: ' || query)
FROM unnest(ARRAY['FROM items ORDER BY v <-> (SELECT v FROM probes)',
                  'FROM items WHERE id < 0 ORDER BY v <-> (SELECT v FROM probes) LIMIT 1',
                  'FROM wide ORDER BY v <-> array_fill(2::real, ''{4096}'')::facevector LIMIT 10']) query;

SET work_mem = '64kB';
SELECT every_search_agrees('a work_mem of 64 kB');

SET face_gaussian.recall = 0.5;
SELECT agrees(format('SELECT * FROM (%s OFFSET 0) scan ORDER BY id', :'every_row'),
              'an approximate scan still returns every row once');

SELECT * FROM finish();
