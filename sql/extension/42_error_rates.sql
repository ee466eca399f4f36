CREATE TYPE face_rates AS (
  equal_error_rate float8, half_total_error_rate float8,
  verification_at_1 float8, threshold_at_1 float8,
  verification_at_01 float8, threshold_at_01 float8,
  verification_at_001 float8, threshold_at_001 float8
);
COMMENT ON TYPE face_rates IS 'error rates, and verification at 1%, 0.1% and 0.01% false accepts';

CREATE FUNCTION face_error_rates_add(internal, float8, boolean) RETURNS internal
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION face_error_rates_result(internal) RETURNS face_rates
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE AGGREGATE face_error_rates(distance float8, same_person boolean) (
  STYPE = internal, SSPACE = 65536, SFUNC = face_error_rates_add,
  FINALFUNC = face_error_rates_result, PARALLEL = SAFE
);
COMMENT ON AGGREGATE face_error_rates(float8, boolean) IS 'how well distances tell people apart';

