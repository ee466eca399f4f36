CREATE FUNCTION face_from_gaussians(gaussians gaussian3[], recipe text DEFAULT 'colour')
  RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION face_from_gaussians IS 'a feature from 25 Gaussians, rounded to floats';

CREATE FUNCTION face_gaussians(f facefeature) RETURNS gaussian3[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION face_gaussians IS 'a feature''s 25 Gaussians';

CREATE FUNCTION face_recipe(f facefeature) RETURNS text
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION face_recipe IS 'the recipe that made a feature';

CREATE FUNCTION face_score(
  a facefeature, b facefeature, measure text DEFAULT 'g', combine text DEFAULT 'product'
) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 250;
COMMENT ON FUNCTION face_score IS 'the plain product or sum of the 25 landmarks'' distances';

CREATE FUNCTION face_landmark_distances(a facefeature, b facefeature, measure text DEFAULT 'g')
  RETURNS float8[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 250;
COMMENT ON FUNCTION face_landmark_distances IS 'the distance at each of the 25 landmarks';

CREATE FUNCTION face_joint_probability(
  feature facefeature, probe facefeature, measure text DEFAULT 'g'
) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c WINDOW IMMUTABLE PARALLEL SAFE COST 500;
COMMENT ON FUNCTION face_joint_probability IS
  'the product of the landmarks'' shares of the partition''s total distances from the probe';

