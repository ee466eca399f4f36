CREATE TYPE facefeature;

CREATE FUNCTION facefeature_in(cstring, oid, integer) RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facefeature_out(facefeature) RETURNS cstring
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facefeature_recv(internal, oid, integer) RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facefeature_send(facefeature) RETURNS bytea
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facefeature_typmod_in(cstring[]) RETURNS integer
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facefeature_typmod_out(integer) RETURNS cstring
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- Plain storage keeps it out of TOAST, even beside a photo, so a scan reads it in place.
CREATE TYPE facefeature (
  INPUT = facefeature_in, OUTPUT = facefeature_out,
  RECEIVE = facefeature_recv, SEND = facefeature_send,
  TYPMOD_IN = facefeature_typmod_in, TYPMOD_OUT = facefeature_typmod_out,
  ALIGNMENT = int4, STORAGE = plain
);
COMMENT ON TYPE facefeature IS 'a face as 25 Gaussians';

CREATE FUNCTION facefeature_conform(facefeature, integer, boolean) RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facefeature_from_array(real[], integer, boolean) RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facefeature_to_array(facefeature) RETURNS real[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE CAST (facefeature AS facefeature) WITH FUNCTION facefeature_conform AS IMPLICIT;
CREATE CAST (real[] AS facefeature) WITH FUNCTION facefeature_from_array;
CREATE CAST (facefeature AS real[]) WITH FUNCTION facefeature_to_array;

CALL face_gaussian_create_ordering('facefeature');
CALL face_gaussian_create_distance('facefeature', '<->', 'g', 10, 'the geodesic approximation g');
CALL face_gaussian_create_distance('facefeature', '<^>', 'h', 10, 'the geodesic approximation h');
CALL face_gaussian_create_distance('facefeature', '<~>', 'wasserstein', 10, 'Wasserstein distance');
CALL face_gaussian_create_distance('facefeature', '</>', 'diagonal', 10, 'diagonal Fisher distance');
CALL face_gaussian_create_distance('facefeature', '<%>', 'fuzzy', 40, 'fuzzy Lp of the tangents');

