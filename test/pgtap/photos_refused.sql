-- Each file in forms/refused gets an error that names the cause, and costs little memory.
\ir support/face_data.psql
\if :has_face_data
\ir support/begin.psql
SELECT no_plan();

\set folder :face_data/forms
\setenv PHOTOS :folder
\i scripts/load-photos.sql

CREATE TABLE causes (name, class, words, code) AS VALUES
  ('900-megapixels.png', '54', 'megapixels', 'photo_too_large'),
  ('empty.jpg', '22', 'empty', 'damaged_photo'),
  ('no-face.jpg', '22', 'no face', 'no_face'),
  ('one-pixel.png', '22', 'too small|no face', 'no_face'),
  ('truncated.jpg', '22', 'truncated', 'damaged_photo'),
  ('truncated.png', '22', 'truncated', 'damaged_photo'),
  ('web-page.jpg', '22', 'not in a supported image format', 'unsupported_format');

CREATE FUNCTION peak_megabytes() RETURNS integer LANGUAGE sql
  RETURN substring(pg_read_file('/proc/self/status') FROM 'VmHWM:\s*(\d+)')::integer / 1024;

SELECT isnt(face_extract(photo('same', 'clean.png')), NULL, 'a good photo loads the models');
SELECT peak_megabytes() AS peak_before \gset

CREATE TABLE errors AS
  SELECT name, error.*
  FROM photos, error_of(format('SELECT face_extract(photo(%L, %L))', person, name)) AS error
  WHERE person = 'refused';

SELECT set_has('SELECT name FROM errors', 'SELECT name FROM causes', 'every known file was tried');
SELECT matches(state, '^(' || coalesce(class, '22|54') || ')', name || ' gets the right SQLSTATE')
FROM errors LEFT JOIN causes USING (name) ORDER BY name;
SELECT matches(message, words, name || ' is told its cause')
FROM errors JOIN causes USING (name) ORDER BY name;
SELECT is(cause, code, name || ' has its cause as the constraint''s name') FROM errors JOIN causes USING (name) ORDER BY name;
SELECT cmp_ok(peak_megabytes() - :peak_before, '<', 200, 'the backend grows by under 200 MB');

SELECT is(face_try_extract(image), NULL, 'face_try_extract gives NULL for ' || name)
FROM photos WHERE person = 'refused' ORDER BY name;

SELECT is_empty($$SELECT FROM photos, face_try_embed_all(image) WHERE person = 'refused'$$, 'face_try_embed_all gives no rows');

SELECT isnt(face_extract(photo('same', 'progressive.jpg')), NULL, 'the connection still works');

SELECT * FROM finish();
ROLLBACK;
\endif
