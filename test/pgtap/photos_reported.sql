-- Files as public bug reports describe them are read as the plain photo is, or refused for their cause.
\ir support/face_data.psql
\if :has_face_data
\ir support/begin.psql
\ir support/models.psql
\set folder :face_data/reported
\setenv PHOTOS :folder
\i scripts/load-photos.sql
SELECT no_plan();

CREATE TABLE plain AS SELECT pg_read_binary_file(:'face_data' || '/london/127/smiling.jpg') AS image;
CREATE VIEW same AS SELECT name, image FROM photos WHERE person = 'same';
SELECT cmp_ok(count(*), '>=', 10::bigint, 'every kind is there') FROM same;
SELECT cmp_ok(face_extract(same.image) <-> face_extract(plain.image), '<', 2::float8, name || ' is the plain photo') FROM same, plain;
SELECT is(face_extract(image), face_extract(image), name || ' is the same each time') FROM same;
SELECT cmp_ok((face_pixels(image, 160, 160) <+> face_pixels(photo('same', 'true-colour-with-palette.bmp'), 160, 160)) / 160 ^ 2,
              '<', 2::float8, name || ' has the crop''s grey levels')
FROM same WHERE name IN ('float.tiff', 'run-length.bmp');
SELECT is((error_of(format('SELECT face_extract(substr(photo(''same'', %L), 1, %s))', name, length(image) / 2))).cause, 'damaged_photo',
          'half of ' || name || ' is refused') FROM same;

SELECT is((error_of($$SELECT face_extract(photo('refused', 'truncated-ascii.ppm'))$$)).cause, 'damaged_photo', 'so is a cut PPM');
SELECT is_empty(format('SELECT FROM face_embed_all(photo(''refused'', ''texture.jpg''), %L)', name), name || ' finds no face in a texture')
FROM face_models() WHERE installed AND name IN ('gaussian', 'resnet', 'mbf');

SELECT * FROM finish();
ROLLBACK;
\endif
