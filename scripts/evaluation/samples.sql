-- Turns the folder into the table samples: a feature and a vector of pixels for each usable photo.

CREATE FUNCTION largest_face(image bytea, OUT readable boolean, OUT box box, OUT feature facefeature)
LANGUAGE plpgsql AS $$
BEGIN
  SELECT face.box, face.feature INTO box, feature FROM face_detect(image) AS face LIMIT 1;
  readable := true;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
  readable := false;
END $$;

CREATE TABLE files AS SELECT person, name, face.* FROM photos, largest_face(image) AS face;

-- Photos like ORL's, whose faces lie in the first 92 by 112 pixels, are crops already.
SELECT CASE :'crop'
         WHEN 'auto' THEN 2 * count(*) FILTER (WHERE NOT center(box) <@ '(0,0),(92,112)'::box) > count(*)
         ELSE :'crop' = 'face'
       END AS crop_faces
FROM files WHERE readable \gset

CREATE UNLOGGED TABLE crops AS
  SELECT row_number() OVER (ORDER BY person, name)::integer AS id, person, name, feature,
         CASE WHEN :'crop_faces' THEN face_pixels(image, 200, 200, box) ELSE face_pixels(image) END
           AS pixels
  FROM files JOIN photos USING (person, name)
  WHERE readable AND (feature IS NOT NULL OR NOT :'crop_faces');

SELECT count(*) AS files,
       count(*) FILTER (WHERE NOT readable) AS "not photos",
       count(*) FILTER (WHERE readable AND feature IS NULL) AS "no face found",
       (SELECT count(DISTINCT person) FROM crops) AS people,
       CASE WHEN :'crop_faces' THEN 'the face, 200x200' ELSE 'the whole photo, 92x112' END AS pixels,
       :'seed' AS seed
FROM files;

DO $$
BEGIN
  IF (SELECT count(DISTINCT person) NOT BETWEEN 2 AND count(*) - 1 FROM crops) THEN
    RAISE 'too few usable photos'
      USING HINT = 'Lay the folder out as PERSON/IMAGE, with two people, and two photos of one.';
  END IF;
END $$;

-- With all components, PCA only turns and shifts the photos. Later fits find the same subspaces as
-- they would in the pixels, so held-out photos leak nothing, and each fit is far smaller.
CREATE UNLOGGED TABLE rotation AS SELECT pca_fit(pixels) AS model FROM crops;
CREATE TABLE samples AS
  SELECT id, person, name, feature, face_project(model, pixels) AS pixels FROM crops, rotation;
ALTER TABLE samples ADD PRIMARY KEY (id);
ANALYZE samples;
