-- What every evaluation, and training, starts with.
\set ON_ERROR_STOP on
\set SHOW_CONTEXT never
\pset pager off
\pset footer off
\pset null n/a
CREATE EXTENSION face_gaussian;
\ir ../load-photos.sql
SET maintenance_work_mem = '4GB';
SET work_mem = '256MB';
SET jit = off;

-- Photos lie in TOAST, so their table looks too small to share among the cores.
ALTER TABLE photos SET (parallel_workers = 8);
SET max_parallel_workers_per_gather = 8;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
ANALYZE photos;

CREATE FUNCTION percent(share float8) RETURNS numeric RETURN round(100 * share::numeric, 2);

-- The networks are optional.
CREATE TABLE compared_methods AS
  SELECT * FROM unnest('{colour,texture,gaussian,resnet,mbf}'::text[]) WITH ORDINALITY AS methods (method, place)
  WHERE method NOT IN (SELECT name FROM face_models() WHERE NOT installed);
SELECT bool_or(method = 'resnet') AS has_resnet, bool_or(method = 'mbf') AS has_mbf FROM compared_methods \gset

CREATE FUNCTION is_photo(image bytea) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RETURN image_feature(image) IS NOT NULL;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
  RETURN false;
END $$;

CREATE FUNCTION quality(image bytea) RETURNS float8 IMMUTABLE PARALLEL SAFE COST 100000
  RETURN (SELECT quality FROM face_detect(image) LIMIT 1);

-- How the model 'gaussian' is fitted to meshes. Nobody counts more than 20 times.
CREATE FUNCTION fit_gaussian(meshes regclass) RETURNS facemodel LANGUAGE plpgsql AS $$
DECLARE
  model facemodel;
BEGIN
  EXECUTE format('SELECT lda_fit(mesh, person, NULL, 0.2 ORDER BY person, name)
                  FROM (SELECT *, row_number() OVER (PARTITION BY person ORDER BY name) FROM %s
                        WHERE mesh IS NOT NULL) AS numbered
                  WHERE row_number <= 20', meshes) INTO model;
  RETURN model;
END $$;
