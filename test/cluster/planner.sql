-- With no enable_ setting, the planner takes the index where it is the faster way, and only there.
\ir support/begin.psql

INSERT INTO items (v) SELECT v FROM stock, generate_series(1, 3);
CALL add_probes(1);
CREATE INDEX ON items USING :method (v);
CREATE INDEX ON items (id);
VACUUM ANALYZE items;

CREATE VIEW choices (is_indexed, name, query) AS VALUES
  (true, 'the nearest ten', :'nearest_ten'),
  (true, 'a probe from a subquery', 'SELECT id FROM items ORDER BY v <-> (SELECT $1) LIMIT 10'),
  (true, 'a filter that keeps half', 'SELECT id FROM items WHERE id > 12000 ORDER BY v <-> $1 LIMIT 10'),
  (true, 'a radius', 'SELECT id FROM items WHERE face_within(v, $1, 1)'),
  (true, 'LATERAL', 'SELECT FROM probes, LATERAL (SELECT FROM items ORDER BY v <-> probes.v LIMIT 1) nearest'),
  (false, 'count(*)', 'SELECT count(*) FROM items'),
  (false, 'a sort of the whole table', :'every_row'),
  (false, 'a filter that keeps 20 rows', 'SELECT id FROM items WHERE id <= 20 ORDER BY v <-> $1 LIMIT 10'),
  (false, 'the farthest ten', 'SELECT id FROM items ORDER BY v <-> $1 DESC LIMIT 10');

CREATE FUNCTION planner_chooses() RETURNS SETOF text LANGUAGE sql AS $$
  SELECT is(EXISTS (SELECT FROM index_scans(query, v)), is_indexed,
            format('at recall %s, %s for %s', current_setting('face_gaussian.recall'),
                   CASE WHEN is_indexed THEN 'the index' ELSE 'another plan' END, name))
  FROM choices, probes
$$;

SELECT planner_chooses();
SET face_gaussian.recall = 0.95;
SELECT planner_chooses();

SELECT * FROM finish();
