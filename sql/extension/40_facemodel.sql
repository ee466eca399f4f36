CREATE TYPE facemodel;

CREATE FUNCTION facemodel_in(cstring) RETURNS facemodel
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facemodel_out(facemodel) RETURNS cstring
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facemodel_recv(internal) RETURNS facemodel
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facemodel_send(facemodel) RETURNS bytea
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE TYPE facemodel (
  INPUT = facemodel_in, OUTPUT = facemodel_out, RECEIVE = facemodel_recv, SEND = facemodel_send,
  STORAGE = external
);
COMMENT ON TYPE facemodel IS 'a fitted PCA or LDA';
CALL face_gaussian_create_ordering('facemodel');

CREATE FUNCTION face_project(model facemodel, v facevector) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION face_project IS 'a vector in the model''s subspace, named after the model';

CREATE FUNCTION face_reconstruct(model facemodel, projected facevector) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION face_reconstruct IS 'a projected vector back in the original space';

CREATE FUNCTION lda_classify(model facemodel, v facevector) RETURNS text
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 400;
COMMENT ON FUNCTION lda_classify IS 'the likeliest label, with equal priors';

CREATE FUNCTION facevector_mahalanobis(model facemodel, a facevector, b facevector) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION facevector_mahalanobis IS
  'the distance under LDA''s pooled covariance or PCA''s total covariance';

CREATE FUNCTION face_model_mean(model facemodel) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION face_model_mean IS 'the mean of the rows that a model was fitted to';

CREATE FUNCTION face_model_axis(model facemodel, i integer) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION face_model_axis IS 'a model''s i-th axis in the original space, from 1';

CREATE FUNCTION face_model_info(
  model facemodel, OUT name text, OUT kind text, OUT rows bigint, OUT classes integer,
  OUT input_dimensions integer, OUT components integer, OUT output_dimensions integer,
  OUT shrinkage float8, OUT explained_variance float8, OUT variances float8[]
) AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION face_model_info IS 'a model''s sizes, parameters and explained variance';

