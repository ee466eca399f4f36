CREATE FUNCTION face_extract(image bytea, recipe text DEFAULT 'colour') RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION face_extract IS 'the feature of the largest face in a photo';

CREATE FUNCTION face_try_extract(image bytea, recipe text DEFAULT 'colour') RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION face_try_extract IS 'face_extract, but NULL when the photo is at fault';

CREATE FUNCTION face_extract_at(image bytea, landmarks point[], recipe text DEFAULT 'colour')
  RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION face_extract_at IS 'the feature at the caller''s 7 anchors';

CREATE FUNCTION face_detect(image bytea, recipe text DEFAULT 'colour')
  RETURNS TABLE (box box, landmarks point[], quality float8, feature facefeature)
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000000 ROWS 2;
COMMENT ON FUNCTION face_detect IS 'every face in a photo, largest first';

CREATE FUNCTION face_embed(image bytea, model text DEFAULT 'gaussian') RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION face_embed IS 'the embedding of the largest face in a photo';

CREATE FUNCTION face_try_embed(image bytea, model text DEFAULT 'gaussian') RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION face_try_embed IS 'face_embed, but NULL when the photo is at fault';

CREATE FUNCTION face_embed_all(image bytea, model text DEFAULT 'gaussian')
  RETURNS TABLE (box box, quality float8, embedding facevector)
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000000 ROWS 2;
COMMENT ON FUNCTION face_embed_all IS 'the embedding of every face in a photo, largest first';

CREATE FUNCTION image_feature(image bytea) RETURNS facefeature
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION image_feature IS 'the colours of any picture, in a grid of 5 by 5';

CREATE FUNCTION face_pixels(
  image bytea, width integer DEFAULT 92, height integer DEFAULT 112, crop box DEFAULT NULL
) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION face_pixels IS 'the grey levels of a photo or a crop of it, row after row';

CREATE FUNCTION face_picture(v facevector, width integer DEFAULT 92) RETURNS bytea
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION face_picture IS 'a vector as a grey PNG, stretched from black to white';
