-- What pgvector's users expect, under names that cannot make a call of its functions ambiguous.

CREATE FUNCTION facevector_from_numbers(anyarray, integer, boolean) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE CAST (real[] AS facevector) WITH FUNCTION facevector_from_array(real[], integer, boolean) AS ASSIGNMENT;
CREATE CAST (smallint[] AS facevector) WITH FUNCTION facevector_from_numbers AS ASSIGNMENT;
CREATE CAST (integer[] AS facevector) WITH FUNCTION facevector_from_numbers AS ASSIGNMENT;
CREATE CAST (bigint[] AS facevector) WITH FUNCTION facevector_from_numbers AS ASSIGNMENT;
CREATE CAST (float8[] AS facevector) WITH FUNCTION facevector_from_numbers AS ASSIGNMENT;
CREATE CAST (numeric[] AS facevector) WITH FUNCTION facevector_from_numbers AS ASSIGNMENT;

CREATE FUNCTION facevector_dims(v facevector) RETURNS integer
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION facevector_dims IS 'how many numbers a vector has';

CREATE FUNCTION facevector_norm(v facevector) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION facevector_norm IS 'the Euclidean length of a vector';

CREATE FUNCTION facevector_normalize(v facevector) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION facevector_normalize IS 'a vector scaled to unit length, unless it is zero';

CREATE FUNCTION facevector_prefix(v facevector) RETURNS text
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION facevector_prefix IS 'the name of what made a vector, which may be empty';

CREATE FUNCTION facevector_with_prefix(v facevector, prefix text) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION facevector_with_prefix IS 'the same numbers under another prefix';

CREATE FUNCTION facevector_add(facevector, facevector) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_subtract(facevector, facevector) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE OPERATOR + (LEFTARG = facevector, RIGHTARG = facevector, FUNCTION = facevector_add, COMMUTATOR = +);
CREATE OPERATOR - (LEFTARG = facevector, RIGHTARG = facevector, FUNCTION = facevector_subtract);
COMMENT ON OPERATOR + (facevector, facevector) IS 'the sum';
COMMENT ON OPERATOR - (facevector, facevector) IS 'the difference';
CALL face_gaussian_create_distance('facevector', '<#>', 'negative_inner_product', 3, 'the inner product, negated');

CREATE FUNCTION facevector_sum_add(internal, facevector) RETURNS internal
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION facevector_sum_merge(internal, internal) RETURNS internal
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION facevector_sum_send(internal) RETURNS bytea
  AS 'MODULE_PATHNAME', 'facevector_sum_copy' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_sum_recv(bytea, internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'facevector_sum_copy' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_sum_total(internal) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_sum_mean(internal) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE AGGREGATE sum(facevector) (
  STYPE = internal, SSPACE = 8192, SFUNC = facevector_sum_add, FINALFUNC = facevector_sum_total, PARALLEL = SAFE,
  COMBINEFUNC = facevector_sum_merge, SERIALFUNC = facevector_sum_send, DESERIALFUNC = facevector_sum_recv
);
COMMENT ON AGGREGATE sum(facevector) IS 'the sum of vectors';
CREATE AGGREGATE avg(facevector) (
  STYPE = internal, SSPACE = 8192, SFUNC = facevector_sum_add, FINALFUNC = facevector_sum_mean, PARALLEL = SAFE,
  COMBINEFUNC = facevector_sum_merge, SERIALFUNC = facevector_sum_send, DESERIALFUNC = facevector_sum_recv
);
COMMENT ON AGGREGATE avg(facevector) IS 'the mean of vectors';

