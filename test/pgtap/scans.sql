-- Distances in the plans that evaluate them many times.
BEGIN;
\ir support/values.psql
SELECT no_plan();

CREATE TABLE faces AS SELECT id, random_face() AS f FROM generate_series(1, 500) id;
CREATE VIEW nearest AS
SELECT id FROM faces ORDER BY f <-> (SELECT f FROM faces WHERE id = 7) LIMIT 10;
CREATE TABLE serial_answer AS TABLE nearest;

CREATE FUNCTION unprepared(a facefeature, b facefeature) RETURNS float8
RETURN (SELECT exp(avg(ln(d + 0.1))) - 0.1 FROM unnest(face_landmark_distances(a, b)) d);

-- PL/pgSQL keeps the operator's cache from call to call.
CREATE FUNCTION prepared(a facefeature, b facefeature) RETURNS float8 LANGUAGE plpgsql
AS 'BEGIN RETURN a <-> b; END';

SELECT ok(max(abs(distance - unprepared(a.f, b.f))) < 1e-4, 'a prepared probe is never stale: ' || way)
FROM faces a, faces b,
     LATERAL (VALUES ('left', a.f <-> b.f), ('right', b.f <-> a.f), ('PL/pgSQL', prepared(a.f, b.f)))
       AS ways (way, distance)
WHERE a.id <= 12 AND b.id <= 12 GROUP BY way;

SELECT results_eq(
  $$SELECT id FROM faces ORDER BY face_joint_probability(f, (SELECT f FROM faces WHERE id = 7)) OVER ()$$,
  $$SELECT id FROM faces ORDER BY face_score(f, (SELECT f FROM faces WHERE id = 7))$$,
  'joint probabilities rank as products do');

SELECT gaussian_fit(id, id % 7, id % 11) AS serial_fit FROM faces \gset

SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
CREATE FUNCTION plan_of(query text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  plan json;
BEGIN
  EXECUTE 'EXPLAIN (FORMAT json) ' || query INTO plan;
  RETURN plan;
END $$;
SELECT matches(plan_of('TABLE nearest')::text, 'Gather Merge', 'the search runs in parallel');
CREATE TABLE parallel_answer AS TABLE nearest;
SELECT results_eq('TABLE parallel_answer', 'TABLE serial_answer', 'and finds the same rows');
SELECT cmp_ok((SELECT gaussian_fit(id, id % 7, id % 11) FROM faces) <-> :'serial_fit', '<', 1e-9::float8,
              'a parallel fit equals a serial one');

CREATE TABLE wide AS
SELECT f, (SELECT string_agg(md5(i::text), '') FROM generate_series(1, 999) i) AS filler FROM faces
WHERE id = 1;
SELECT is(pg_column_size(f), 908, 'a feature stays whole in a wide row') FROM wide;

SELECT * FROM finish();
ROLLBACK;
