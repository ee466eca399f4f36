-- A model's name is its checksum, which rounding may change from one processor to another.
CREATE FUNCTION error_of(statement text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE statement;
  RETURN NULL;
EXCEPTION WHEN OTHERS THEN
  RETURN regexp_replace(SQLERRM, '_[0-9a-f]{12}', '_NAME', 'g');
END $$;

CREATE TABLE samples (label text, v facevector);
INSERT INTO samples VALUES
  ('ann', '[0,0]'), ('ann', '[2,0]'), ('ann', '[1,3]'),
  ('bob', '[8,0]'), ('bob', '[10,0]'), ('bob', '[9,3]');
CREATE TABLE models AS SELECT pca_fit(v, 1) AS pca, lda_fit(v, label, 2, 0) AS lda FROM samples;

-- Using a model
SET extra_float_digits = -2;
SELECT kind, rows, classes, input_dimensions, components, output_dimensions, shrinkage,
       round(explained_variance::numeric, 4) AS explained, variances::real[]
FROM models, unnest(ARRAY[pca, lda]) model, face_model_info(model);
SELECT face_model_mean(pca), face_model_axis(pca, 1), face_project(pca, '[7,9]')::real[],
       face_reconstruct(pca, '[2]'), lda_classify(lda, '[7,9]'),
       facevector_mahalanobis(lda, '[0,0]', '[1,3]')::real AS mahalanobis
FROM models;
SELECT face_model_axis(pca, 0) FROM models;
SELECT face_model_axis(lda, 2) FROM models;
SELECT lda_classify(pca, '[1,2]') FROM models;
SELECT error_of('SELECT ' || call || ' FROM models') FROM unnest(ARRAY[
  $$face_project(pca, '[1,2,3]')$$,
  $$face_project(pca, 'other:[1,2]')$$,
  $$face_reconstruct(pca, '[1,2]')$$,
  $$face_project(pca, '[1,2]') <-> face_project(lda, '[1,2]')$$,
  $$facevector_mahalanobis(lda, '[1,2]', face_project(lda, '[1,2]'))$$]) call;
SELECT ''::facemodel;
SELECT 'model'::facemodel;
SELECT '02'::facemodel;
SELECT left(pca::text, -2)::facemodel FROM models;

-- Fitting
SELECT pca_fit(v, 0) FROM samples;
SELECT pca_fit(v, ascii(label)) FROM samples;
SELECT lda_fit(v, label, NULL, 1.5) FROM samples;
SELECT lda_fit(v, label, NULL, 'NaN') FROM samples;
SELECT lda_fit(v, label) FROM samples WHERE label = 'ann';
SELECT lda_fit(v, v::text, NULL, 0) FROM samples;
SELECT pca_fit('[1,2]') FROM samples;
SELECT pca_fit(v) FROM (SELECT v FROM samples UNION ALL SELECT '[1,2,3]') mixed;
SET maintenance_work_mem = '1MB';
SELECT pca_fit(array_fill(i::real, ARRAY[10000])::facevector) FROM generate_series(1, 100) i;

-- Error rates
SELECT (face_error_rates(distance, same_person)).*
FROM (VALUES (1, true), (3, true), (2, false), (4, false)) pairs (distance, same_person);
SELECT face_error_rates(1, true);
SELECT face_error_rates(1, false);
SELECT face_error_rates('NaN', true);

DROP TABLE samples, models;
DROP FUNCTION error_of;
