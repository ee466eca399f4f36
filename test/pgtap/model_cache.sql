-- A model is unpacked once a query, and never mistaken for another.
BEGIN;
\ir support/log.psql
\ir support/vectors.psql
SELECT no_plan();

CREATE FUNCTION unpackings_in(statement text) RETURNS integer
RETURN times_logged('unpacking a model', statement);

-- All take the same vectors. Of each pair of one size, the small stay in their rows and the large
-- go to TOAST.
CREATE TABLE probes AS SELECT v FROM random_rows(50, 100);
CREATE TABLE models AS
SELECT id, (SELECT lda_fit(v, id || label, components) FROM random_rows(40 + id, 100)) AS model
FROM (VALUES (1, 1), (2, 1), (3, 30), (4, 30)) sizes (id, components);

SELECT is(unpackings_in(format('SELECT %s FROM probes, models WHERE id = %s', call, id)), 1,
          format('%s unpacks model %s once', call, id))
FROM unnest('{1,3}'::integer[]) id,
     unnest(ARRAY['face_project(model, v)', 'lda_classify(model, v)',
                  'facevector_mahalanobis(model, v, v)']) call;
SELECT is(unpackings_in('SELECT face_project((SELECT model FROM models WHERE id = 3), v) FROM probes'),
          1, 'and so does a subquery');
SELECT is(unpackings_in('SELECT face_project((SELECT pca_fit(v) FROM probes), v) FROM probes'),
          1, 'even one that fits the model');

CREATE VIEW by_turns AS SELECT id, model, v FROM probes, models ORDER BY v, id OFFSET 0;
SELECT is(unpackings_in('SELECT face_project(model, v) FROM by_turns'), 4,
          'models that take turns are each unpacked once');

-- Each answer comes from a statement of its own, which has seen no other model.
CREATE FUNCTION afresh(model facemodel, v facevector, OUT projected facevector)
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE 'SELECT face_project($1, $2)' INTO projected USING model, v;
END $$;
CREATE TABLE truth AS SELECT afresh(model, v) FROM by_turns;

SELECT results_eq('SELECT face_project(model, v) FROM by_turns', 'TABLE truth',
                  'and each give their own answer');
SELECT results_eq('SELECT face_project(model::text::facemodel, v) FROM by_turns', 'TABLE truth',
                  'in memory too');
SELECT ok(every(starts_with(lda_classify(model, v), id::text)), 'and their own labels') FROM by_turns;

CREATE FUNCTION projected(model facemodel, v facevector) RETURNS facevector LANGUAGE plpgsql AS $$
BEGIN
  RETURN face_project(model, v);
END $$;
SELECT results_eq('SELECT projected(model, v) FROM by_turns', 'TABLE truth',
                  'PL/pgSQL follows its argument');

CREATE VIEW agreement AS
SELECT every(projected(model, v) = afresh(model, v)) AS agrees FROM probes, models WHERE id = 3;
SELECT ok(agrees, 'a stored model') FROM agreement;
UPDATE models SET model = (SELECT model FROM models WHERE id = 4) WHERE id = 3;
SELECT ok(agrees, 'is followed through an update') FROM agreement;
TRUNCATE models;
INSERT INTO models SELECT 3, lda_fit(v, label, 30) FROM random_rows(40, 100);
SELECT ok(agrees, 'and through a truncation') FROM agreement;

-- Three models of 400 kB, twice round. The first stays, and the others share what room is left.
CREATE TABLE large AS
SELECT id, pca_fit(random_vector(10000)) AS model, NULL::facevector AS mean
FROM generate_series(1, 3) id, generate_series(1, 10) GROUP BY id;
UPDATE large SET mean = face_model_mean(model);
CREATE VIEW twice_round AS
SELECT model, mean FROM large, generate_series(1, 2) round ORDER BY round, id OFFSET 0;
SET LOCAL maintenance_work_mem = '1MB';
SELECT is(unpackings_in('SELECT face_model_mean(model) FROM twice_round'), 5,
          'the cache keeps to maintenance_work_mem');
SELECT ok(every(face_model_mean(model) = mean), 'and still answers rightly') FROM twice_round;

SELECT * FROM finish();
ROLLBACK;
