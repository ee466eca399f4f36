-- Every landmark of flat(level) has that mean in its first channel, and unit covariance.
CREATE FUNCTION flat(level float8, recipe text DEFAULT 'colour') RETURNS facefeature
LANGUAGE sql IMMUTABLE STRICT AS $$
  SELECT face_from_gaussians(
    array_fill(ARRAY[level, 0, 0, 1, 0, 0, 1, 0, 1]::gaussian3, ARRAY[25]), recipe)
$$;

-- Input and output
SELECT left(flat(0.1)::text, 46), left(flat(1, 'texture')::text, 30);
SELECT face_recipe(flat(1)), face_recipe(flat(1, 'grid')::text::facefeature);
SELECT (face_gaussians(flat(7)))[25], cardinality(flat(7)::real[]), pg_column_size(flat(7));
SELECT '[[1,2,3,1,0,0,1,0,1]]'::facefeature;
SELECT '[[1,2,3,1,0,0,1,0,1],[1,2,3]]'::facefeature;
SELECT '[1,2,3]'::facefeature;
SELECT 'color:[[1,2,3,1,0,0,1,0,1]]'::facefeature;
SELECT overlay(flat(1)::text PLACING '-1' FROM 29 FOR 1)::facefeature;
SELECT face_from_gaussians(array_fill('[1e39,0,0,1,0,0,1,0,1]'::gaussian3, ARRAY[25]));
SELECT face_from_gaussians('{}');
SELECT face_from_gaussians(array_fill(NULL::gaussian3, ARRAY[25]));
SELECT '{1,2,3}'::real[]::facefeature;

-- Recipes
SELECT flat(1) = flat(1) AS equal, flat(1) = flat(2) AS other_face,
       flat(1) = flat(1, 'texture') AS other_recipe;
SELECT flat(1) <-> flat(1, 'texture');
SELECT face_score(flat(1, 'grid'), flat(1));
SELECT face_recipe(flat(1, 'grid')::real[]::facefeature) AS unmarked,
       face_recipe(flat(1)::real[]::facefeature(texture)) AS supplied;
CREATE TABLE textures (feature facefeature(texture) UNIQUE);
SELECT format_type(atttypid, atttypmod) FROM pg_attribute
WHERE attrelid = 'textures'::regclass AND attname = 'feature';
INSERT INTO textures VALUES (flat(1, 'texture'));
INSERT INTO textures VALUES (flat(1));
INSERT INTO textures VALUES (flat(1, 'texture')) ON CONFLICT DO NOTHING RETURNING 'a duplicate';
SELECT NULL::facefeature(paint);
SELECT NULL::facefeature(colour, grid);

-- Distances, with the probe on either side
SET extra_float_digits = -10;
SELECT level, flat(level) <-> flat(0) AS g, flat(0) <^> flat(level) AS h,
       flat(level) <~> flat(0) AS wasserstein, flat(0) </> flat(level) AS diagonal
FROM unnest('{0,2,4,NULL}'::float8[]) level;
SELECT face_score(flat(0), flat(4)) AS product, face_score(flat(0), flat(4), 'mean_g', 'sum') AS sum,
       (face_landmark_distances(flat(0), flat(4), 'hybrid'))[1:3] AS hybrid;
SELECT face_score(flat(0), flat(4), combine => 'mean');

-- Shares of 1/4 and 3/4 from probe 0, and of 1/2 each from probe 2, at all 25 landmarks
SELECT probe, level,
       face_joint_probability(flat(level), flat(probe)) OVER (PARTITION BY probe) ^ 0.04 AS share
FROM unnest('{0,2}'::float8[]) probe, unnest('{1,3,NULL}'::float8[]) level ORDER BY probe, level;
SELECT level, face_joint_probability(flat(level), flat(0), 'h') OVER (ORDER BY level) ^ 0.04 AS share
FROM unnest('{0,1,4}'::float8[]) level;
SELECT face_joint_probability(flat(1), flat(1)) OVER () AS only_itself;

DROP TABLE textures;
DROP FUNCTION flat;
