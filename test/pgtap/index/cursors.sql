-- A scan that is read a little at a time, beside other scans and its own transaction's inserts.
\ir support/begin.psql

CALL add_items(1500);
CALL add_probes(2);
CREATE INDEX ON items USING :method (v);
SET enable_sort = off;

CREATE FUNCTION fetched(scan refcursor, count integer) RETURNS answer LANGUAGE plpgsql AS $$
DECLARE
  found_row record;
  result answer := ('{}', '{}');
BEGIN
  FOR found_row IN EXECUTE format('FETCH %s FROM %I', count, scan) LOOP
    result := (result.ids || found_row.id, result.distances || found_row.distance);
  END LOOP;
  RETURN result;
END $$;

CREATE FUNCTION joined(a answer, b answer) RETURNS answer
RETURN ROW(a.ids || b.ids, a.distances || b.distances)::answer;

\set first_query 'SELECT id, v <-> (SELECT v FROM probes WHERE id = 1) AS distance FROM items ORDER BY 2'
\set second_query 'SELECT id, v <-> (SELECT v FROM probes WHERE id = 2) AS distance FROM items ORDER BY 2'
SELECT sequential_answer(:'first_query', 0) AS first_answer,
       sequential_answer(:'second_query', 0) AS second_answer \gset

BEGIN;
SELECT ok(searches_index('DECLARE scan CURSOR FOR ' || :'first_query', 0), 'a cursor searches the index');
DECLARE first_scan CURSOR FOR :first_query;
DECLARE second_scan CURSOR FOR :second_query;
DECLARE held_scan CURSOR WITH HOLD FOR :first_query;
DECLARE scrolling_scan SCROLL CURSOR FOR :first_query;
SELECT fetched('first_scan', 7) AS first_start, fetched('second_scan', 700) AS second_start,
       fetched('held_scan', 7) AS held_start \gset

CALL add_items(1500);
SELECT is(difference(joined(:'first_start', fetched('first_scan', 9999)), :'first_answer'), NULL,
          'a cursor ignores later inserts');
SELECT is(difference(joined(:'second_start', fetched('second_scan', 9999)), :'second_answer'), NULL,
          'and so does another that is open beside it');

MOVE 100 IN scrolling_scan;
MOVE ABSOLUTE 0 IN scrolling_scan;
SELECT is(difference(fetched('scrolling_scan', 9999), :'first_answer'), NULL, 'a cursor can be rewound');
COMMIT;

SELECT is(difference(joined(:'held_start', fetched('held_scan', 9999)), :'first_answer'), NULL,
          'a cursor WITH HOLD goes on after the commit');

SELECT * FROM finish();
