-- Describes the photos that the table roles names, by each method.
CREATE TABLE described AS
  SELECT roles.*, face_try_extract(image) AS colour, face_try_extract(image, 'texture') AS texture,
         face_try_embed(image, 'gaussian') AS gaussian,
         CASE WHEN :'has_resnet' THEN face_try_embed(image, 'resnet') END AS resnet,
         CASE WHEN :'has_mbf' THEN face_try_embed(image, 'mbf') END AS mbf,
         coalesce(quality(image), 0) AS quality
  FROM photos JOIN roles USING (person, name);

CREATE FUNCTION distance(method text, a described, b described) RETURNS float8 IMMUTABLE PARALLEL SAFE
  RETURN CASE method WHEN 'colour' THEN a.colour <-> b.colour WHEN 'texture' THEN a.texture <-> b.texture
                     WHEN 'gaussian' THEN a.gaussian <-> b.gaussian WHEN 'resnet' THEN a.resnet <-> b.resnet
                     ELSE a.mbf <-> b.mbf END;
