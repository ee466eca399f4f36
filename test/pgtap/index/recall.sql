-- Below a recall of 1, rows may come late, but no later than was asked, and none is lost.
\ir support/begin.psql

CREATE TABLE truth (query text, probe :base_type, ids integer[]);

CREATE PROCEDURE learn_truth(query text) LANGUAGE sql AS $$
  TRUNCATE truth;
  INSERT INTO truth SELECT search, v, (sequential_answer(search, v)).ids
  FROM probes, operators, replace(query, '<->', operator) search
$$;

CREATE FUNCTION measured_recall(search text, asked float8) RETURNS float8 LANGUAGE sql
SET face_gaussian.recall = 1 AS $$
  SELECT set_config('face_gaussian.recall', asked::text, true);
  SELECT avg((id = ANY (truth.ids))::integer)
  FROM truth, indexed_answer(query, probe) found, unnest(found.ids) id WHERE query = search
$$;

\set every_row_by_id 'SELECT * FROM (' :every_row ' OFFSET 0) scan ORDER BY id'

CREATE FUNCTION meets_recall(situation text) RETURNS SETOF text
SET face_gaussian.recall = 0.5 BEGIN ATOMIC
  SELECT cmp_ok(measured_recall(replace(:'nearest_ten', '<->', operator), asked), '>=', asked, name)
  FROM operators, unnest('{0.8,0.95}'::float8[]) asked,
       format('%s: recall of %s by %s', situation, asked, operator) name
  UNION ALL
  SELECT is(difference(indexed_answer(:'every_row_by_id', v), sequential_answer(:'every_row_by_id', v)),
            NULL, situation || ': a whole scan returns every row once')
  FROM probes WHERE id = (SELECT min(id) FROM probes);
END;

-- Or else the checks could not fail.
CREATE FUNCTION approximates(situation text) RETURNS SETOF text BEGIN ATOMIC
  SELECT cmp_ok(measured_recall(:'nearest_ten', 0.1), '<', 1::float8, situation || ': a low setting does miss rows')
  WHERE NOT :'is_gist';
END;

CALL add_items(8000);
CALL add_probes(30);
CALL learn_truth(:'nearest_ten');

CREATE INDEX ON items USING :method (v);
SELECT approximates('a fresh build');
SELECT meets_recall('a fresh build');

CREATE TABLE waiting AS TABLE items;
TRUNCATE items;
INSERT INTO items TABLE waiting;
VACUUM items;
SELECT approximates('an index filled by inserts');
SELECT meets_recall('an index filled by inserts');

REINDEX TABLE items;
CALL add_items(3000, population => 1);
TRUNCATE probes;
CALL add_probes(30, population => 1);
CALL learn_truth(:'nearest_ten');
SELECT meets_recall('an index filled later with different data');

SELECT * FROM finish();
