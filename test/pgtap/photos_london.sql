-- Recognition on the London set, and on one of its photos in many forms.
\ir support/face_data.psql
\if :has_face_data
\ir support/begin.psql
SELECT no_plan();

\set folder :face_data/london
\setenv PHOTOS :folder
\i scripts/load-photos.sql
CREATE TABLE london AS SELECT person, name, face_extract(image) AS feature FROM photos;
DROP TABLE photos;

CREATE FUNCTION nearest_neutral(probe facefeature) RETURNS text LANGUAGE sql STRICT AS $$
  SELECT person FROM london WHERE name = 'neutral.jpg' ORDER BY feature <-> probe LIMIT 1
$$;

SELECT is(count(*), 102::bigint, 'London has 102 smiling photos')
FROM london WHERE name = 'smiling.jpg';

SELECT cmp_ok(count(*) FILTER (WHERE nearest_neutral(feature) = person), '>=', 100::bigint,
              'at least 100 are nearest to their own neutral photo')
FROM london WHERE name = 'smiling.jpg';

\set folder :face_data/forms
\setenv PHOTOS :folder
\i scripts/load-photos.sql
CREATE TABLE forms AS
  SELECT person AS kind, name, face_try_extract(image) AS feature
  FROM photos WHERE person IN ('same', 'grey');

SELECT set_eq('SELECT kind FROM forms', ARRAY['same', 'grey'], 'both kinds of form are there');

SELECT cmp_ok(form.feature <-> clean.feature, '<=', 0.5::float8, form.name || ' is near clean.png')
FROM forms AS form LEFT JOIN forms AS clean ON clean.name = 'clean.png'
WHERE form.kind = 'same' ORDER BY form.name;

SELECT is(nearest_neutral(feature), '001', name || ' is person 001')
FROM forms WHERE kind = 'same' ORDER BY name;

SELECT ok(feature IS NOT NULL, name || ' is accepted') FROM forms WHERE kind = 'grey' ORDER BY name;

SELECT cmp_ok(facevector_distance(face_pixels(image, 8, 8), face_pixels(photo('same', 'clean.png'), 8, 8),
                                  'chebyshev'), '<', 2::float8, name || ' gives upright pixels')
FROM photos WHERE name LIKE 'exif-%' ORDER BY name;

CREATE TABLE crowd AS SELECT * FROM face_detect(photo('same', 'bystander.jpg')) WITH ORDINALITY;
SELECT results_eq('SELECT ordinality::integer FROM crowd ORDER BY area(box) DESC', ARRAY[1, 2],
                  'face_detect finds the bystander too, after the larger face');
SELECT is((SELECT feature FROM crowd WHERE ordinality = 1),
          (SELECT feature FROM forms WHERE name = 'bystander.jpg'),
          'face_extract picks the larger face');

SELECT * FROM finish();
ROLLBACK;
\endif
