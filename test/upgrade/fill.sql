-- What a user of the last release may have stored. It runs on that release.
CREATE SCHEMA "face tools";
CREATE EXTENSION face_gaussian SCHEMA "face tools";
SET search_path = public, "face tools";
\i scripts/load-photos.sql
ALTER TABLE photos SET LOGGED;
ALTER TABLE photos ADD colour facefeature GENERATED ALWAYS AS (face_extract(image)) STORED;

CREATE TABLE things AS
  SELECT person, name, (face_gaussians(colour))[7] AS g, face_extract(image, 'texture') AS texture,
         image_feature(image) AS grid, face_embed(image) AS gaussian, face_embed(image, 'mesh') AS mesh,
         CASE WHEN :'has_resnet' THEN face_embed(image, 'resnet') END AS resnet, face_pixels(image) AS pixels
  FROM photos;
CREATE TABLE models AS SELECT lda_fit(gaussian, person ORDER BY person, name) AS model FROM things;
CREATE INDEX ON things USING gist (g);
CREATE INDEX ON things USING gist (texture);
CREATE INDEX ON things USING faceknn (texture);
CREATE INDEX ON things USING faceknn (gaussian);

-- Enough for an index to have lists.
CREATE TABLE crowd AS
  SELECT id, ARRAY[sin(id), cos(3 * id), sin(7 * id), id % 5]::real[]::facevector AS v FROM generate_series(1, 5000) AS id;
CREATE INDEX ON crowd USING faceknn (v);

CREATE TABLE galleries AS
  SELECT method, face_create_gallery('by_' || method, method)::text AS gallery
  FROM unnest('{colour,texture,gaussian,resnet}'::text[]) AS method WHERE method <> 'resnet' OR :'has_resnet';
SELECT face_enroll(gallery, person, image, name) FROM galleries, photos WHERE name LIKE 'portrait%';
SELECT face_create_gallery('strict');
SELECT face_enroll('strict', person, image) FROM photos WHERE name LIKE 'portrait%';
SELECT face_configure('strict', identify_threshold => 0.01, verify_threshold => 0.02, tries_per_minute => 3, min_quality => 0.4);

CREATE VIEW named AS
  SELECT method, photos.person AS truth, name, found.* FROM galleries, photos, face_identify(gallery, image) AS found;
CREATE VIEW faces AS SELECT person, name, face.* FROM photos, face_embed_all(image) AS face;
CREATE VIEW verified AS
  SELECT method, person, name, face_verify(gallery, 'Grace Hopper', image) FROM galleries, photos;

-- A calibration that names every stranger, and a name whose accent stands apart.
SELECT face_create_gallery('loose');
SELECT face_enroll('loose', U&'Jose\0301', image) FROM photos WHERE name = 'portrait.png';
CALL face_gallery_store('loose', '(gaussian,,,5,5,0.3)');
