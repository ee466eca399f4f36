CREATE FUNCTION face_group(embedding facevector, known bigint DEFAULT NULL) RETURNS bigint
  AS 'MODULE_PATHNAME' LANGUAGE c WINDOW IMMUTABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION face_group IS 'numbers the people, keeping the numbers that are known; NULL for a loner';
