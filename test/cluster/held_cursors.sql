-- Cursors that stay open across inserts, VACUUM and two regroupings return each row once, on a standby too.
\ir support/begin.psql
\ir support/standby.psql
CALL connect('primary');

CALL add_items(5000);
CALL add_probes(1);
CREATE INDEX ON items USING :method (v);
CALL add_items(1000);
VACUUM FREEZE items;

-- Whole pages die, since a standby cannot replay the cleaning of a page that a cursor has pinned.
CREATE FUNCTION page_of(place tid) RETURNS integer RETURN (place::text::point)[0];
DELETE FROM items WHERE page_of(ctid) % 2 = 0;
CALL catch_up();

\set query 'SELECT id, v <-> (SELECT v FROM probes) FROM items ORDER BY 2'
CREATE TABLE expected AS SELECT * FROM sequential_answer(:'query', 0);

CREATE TABLE cursors AS
SELECT server, name, settings, first_fetch FROM unnest('{primary,standby}'::text[]) server, (VALUES
  ('just_begun', 'SET face_gaussian.recall = 1; SET work_mem = 4096', 1),
  ('half_read', 'SET face_gaussian.recall = 1; SET work_mem = 4096', 1500),
  ('short_of_memory', 'SET face_gaussian.recall = 1; SET work_mem = 64', 100),
  ('approximate', 'SET face_gaussian.recall = 0.5; SET work_mem = 64', 10)
) kinds (name, settings, first_fetch);

CREATE TABLE fetched (place serial, server text, name text, id integer, distance float8);
CREATE FUNCTION fetch_from(c cursors, count integer) RETURNS void LANGUAGE sql AS $$
  CALL run(c.server, c.settings);
  INSERT INTO fetched (server, name, id, distance)
  SELECT c.server, c.name, * FROM dblink(c.server, format('FETCH %s FROM %I', count, c.name))
    AS result (id integer, distance float8);
$$;

SELECT count(dblink_exec(server, 'BEGIN; SET enable_sort = off; SET jit = off')) AS begun
FROM (SELECT DISTINCT server FROM cursors) servers \gset
SELECT is(ask(server, format('SELECT searches_index(%L, 0)', 'DECLARE c CURSOR FOR ' || :'query')), 't',
          'cursors search the index on the ' || server)
FROM cursors GROUP BY server;
SELECT count(dblink_exec(server, format('%s; DECLARE %I CURSOR FOR %s', settings, name, :'query'))) AS declared
FROM cursors \gset
SELECT count(fetch_from(cursors, first_fetch)) AS started FROM cursors \gset

CALL add_items(500);
VACUUM (TRUNCATE false) items;
CALL add_items(1500);
CALL catch_up();
SELECT isnt_empty('SELECT FROM items WHERE page_of(ctid) = 0', 'new rows have taken dead rows'' places');
SELECT count(fetch_from(cursors, 200)) AS continued FROM cursors \gset

-- The second takes the pages of the generation that the cursors began in.
SELECT generation_of('items_v_idx') AS begun_in \gset
SELECT 'CALL add_items(2500)', 'VACUUM (TRUNCATE false) items' FROM generate_series(1, 2) \gexec
CALL catch_up();
SELECT is(generation_of('items_v_idx'), :begun_in + 2, 'the index was regrouped twice');

SELECT count(fetch_from(cursors, 99999)) AS ended FROM cursors \gset

SELECT bag_eq(format('SELECT id FROM fetched WHERE server = %L AND name = %L', server, name), ids,
              format('%s on the %s returns each row once', name, server))
FROM cursors, expected;
SELECT is(difference((array_agg(id ORDER BY place), array_agg(distance ORDER BY place)), (SELECT (ids, distances)::answer FROM expected)),
          NULL, format('%s on the %s keeps the order', name, server))
FROM fetched WHERE name <> 'approximate' GROUP BY server, name;

\! test/cluster/support/control remove-standby
SELECT * FROM finish();
