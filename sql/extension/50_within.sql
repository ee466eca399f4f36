CREATE FUNCTION face_within_support(internal) RETURNS internal
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CALL face_gaussian_create_within('gaussian3', 10);
CALL face_gaussian_create_within('facefeature', 10);
CALL face_gaussian_create_within('facevector', 3);

