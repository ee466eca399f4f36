CREATE TYPE face_settings AS (
  method text, identify_threshold float8, verify_threshold float8, calibration float8,
  tries_per_minute integer, min_quality float8, false_accept float8, min_liveness float8
);
COMMENT ON TYPE face_settings IS 'how a gallery describes faces, and how strict it is';

