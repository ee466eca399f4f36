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
COMMENT ON FUNCTION face_embed IS 'the embedding of a photo''s subject';

CREATE FUNCTION face_try_embed(image bytea, model text DEFAULT 'gaussian') RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION face_try_embed IS 'face_embed, but NULL when the photo is at fault';

CREATE FUNCTION face_embed_all(image bytea, model text DEFAULT 'gaussian')
  RETURNS TABLE (box box, quality float8, embedding facevector)
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000000 ROWS 2;
COMMENT ON FUNCTION face_embed_all(bytea, text) IS 'the embedding of every face in a photo, largest first';

-- These are functions of their own, since users' views depend on the one above.
CREATE FUNCTION face_embed_all(image bytea, model text, min_face integer)
  RETURNS TABLE (box box, quality float8, embedding facevector)
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000000 ROWS 2;
COMMENT ON FUNCTION face_embed_all(bytea, text, integer) IS 'the embedding of every face of at least so many pixels';

CREATE FUNCTION face_embed_all(image bytea, min_face integer)
  RETURNS TABLE (box box, quality float8, embedding facevector) IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
  SELECT * FROM face_embed_all(image, 'gaussian'::text, min_face);
END;
COMMENT ON FUNCTION face_embed_all(bytea, integer) IS 'the embedding of every face of at least so many pixels';

CREATE FUNCTION face_try_embed_all(image bytea, model text DEFAULT 'gaussian', min_face integer DEFAULT 24)
  RETURNS TABLE (box box, quality float8, embedding facevector)
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000000 ROWS 2;
COMMENT ON FUNCTION face_try_embed_all IS 'face_embed_all, but no rows when the photo is at fault';

CREATE FUNCTION face_liveness(image bytea) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION face_liveness IS 'near 1 for a face in front of the camera, and near 0 for a print or a screen';

CREATE FUNCTION face_crop(image bytea, box box, size integer DEFAULT 256) RETURNS bytea
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION face_crop IS 'the square around a box, as an upright JPEG with no metadata';

CREATE FUNCTION face_models()
  RETURNS TABLE (name text, dimensions integer, licence text, installed boolean, is_default boolean)
  AS 'MODULE_PATHNAME' LANGUAGE c STABLE PARALLEL SAFE ROWS 5;
COMMENT ON FUNCTION face_models IS 'the models that face_embed and image_embed know';

CREATE FUNCTION image_embed(image bytea, model text DEFAULT 'dinov2') RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000000;
COMMENT ON FUNCTION image_embed IS 'the embedding of a whole picture, of any object or scene';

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
