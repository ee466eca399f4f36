CREATE TYPE gaussian3;

CREATE FUNCTION gaussian3_in(cstring) RETURNS gaussian3
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gaussian3_out(gaussian3) RETURNS cstring
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gaussian3_recv(internal) RETURNS gaussian3
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gaussian3_send(gaussian3) RETURNS bytea
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE TYPE gaussian3 (
  INPUT = gaussian3_in, OUTPUT = gaussian3_out, RECEIVE = gaussian3_recv, SEND = gaussian3_send,
  ALIGNMENT = double, STORAGE = plain
);
COMMENT ON TYPE gaussian3 IS 'a Gaussian in three variables: [m1,m2,m3,s11,s12,s13,s22,s23,s33]';

CREATE FUNCTION gaussian3_from_array(float8[]) RETURNS gaussian3
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gaussian3_to_array(gaussian3) RETURNS float8[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE CAST (float8[] AS gaussian3) WITH FUNCTION gaussian3_from_array;
CREATE CAST (gaussian3 AS float8[]) WITH FUNCTION gaussian3_to_array;

CALL face_gaussian_create_ordering('gaussian3');
CALL face_gaussian_create_distance('gaussian3', '<->', 'g', 10, 'the geodesic approximation g');
CALL face_gaussian_create_distance('gaussian3', '<^>', 'h', 10, 'the geodesic approximation h');
CALL face_gaussian_create_distance('gaussian3', '<~>', 'wasserstein', 10, 'Wasserstein distance');
CALL face_gaussian_create_distance('gaussian3', '</>', 'diagonal', 10, 'diagonal Fisher distance');

