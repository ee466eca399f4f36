CREATE TYPE facevector;

CREATE FUNCTION facevector_in(cstring, oid, integer) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_out(facevector) RETURNS cstring
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_recv(internal, oid, integer) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_send(facevector) RETURNS bytea
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_typmod_in(cstring[]) RETURNS integer
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_typmod_out(integer) RETURNS cstring
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- Main storage keeps it in the row for as long as the row fits on a page.
CREATE TYPE facevector (
  INPUT = facevector_in, OUTPUT = facevector_out,
  RECEIVE = facevector_recv, SEND = facevector_send,
  TYPMOD_IN = facevector_typmod_in, TYPMOD_OUT = facevector_typmod_out,
  ALIGNMENT = int4, STORAGE = main
);
COMMENT ON TYPE facevector IS 'up to 65,535 floats, and the name of the model that made them';

CREATE FUNCTION facevector_conform(facevector, integer, boolean) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_from_array(real[], integer, boolean) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_to_array(facevector) RETURNS real[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_from_feature(facefeature) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 40;
CREATE CAST (facevector AS facevector) WITH FUNCTION facevector_conform AS IMPLICIT;
CREATE CAST (facevector AS real[]) WITH FUNCTION facevector_to_array;
CREATE CAST (facefeature AS facevector) WITH FUNCTION facevector_from_feature;

CALL face_gaussian_create_ordering('facevector');
CALL face_gaussian_create_distance('facevector', '<->', 'euclidean', 3, 'Euclidean distance');
CALL face_gaussian_create_distance('facevector', '<=>', 'cosine', 3, 'cosine distance');
CALL face_gaussian_create_distance('facevector', '<+>', 'cityblock', 3, 'city block distance');
CALL face_gaussian_create_distance('facevector', '<%>', 'fuzzy', 5, 'fuzzy Lp distance, p = 3');

