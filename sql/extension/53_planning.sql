CALL face_gaussian_add_ordering('facevector', 'facevector', '<#>');

CREATE FUNCTION face_gist_support(internal) RETURNS internal
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION face_gist_support(internal) IS 'internal: marks the distances that GiST orders by';
ALTER FUNCTION gaussian3_g(gaussian3, gaussian3) SUPPORT face_gist_support;
ALTER FUNCTION gaussian3_h(gaussian3, gaussian3) SUPPORT face_gist_support;
ALTER FUNCTION gaussian3_wasserstein(gaussian3, gaussian3) SUPPORT face_gist_support;
ALTER FUNCTION facefeature_g(facefeature, facefeature) SUPPORT face_gist_support;
ALTER FUNCTION facefeature_fuzzy(facefeature, facefeature) SUPPORT face_gist_support;

