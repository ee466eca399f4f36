-- The four functions that take a photo agree with each other.
\ir support/begin.psql
\ir support/portraits.psql
SELECT plan(20);

CREATE TABLE found AS SELECT person, image, face.* FROM photos, face_detect(image) AS face;

SELECT bag_eq('SELECT person FROM found', 'SELECT person FROM photos', 'a portrait has one face');
SELECT is(cardinality(landmarks), 7, person || ' has 7 anchors') FROM found;
SELECT ok(box @> landmarks[5], person || '''s box holds her nose') FROM found;
SELECT ok((landmarks[1])[0] < (landmarks[2])[0] AND (landmarks[4])[0] < (landmarks[3])[0]
          AND (landmarks[1])[1] < (landmarks[4])[1] AND (landmarks[4])[1] < (landmarks[5])[1]
          AND (landmarks[5])[1] < (landmarks[6])[1] AND (landmarks[6])[1] < (landmarks[7])[1],
          person || '''s anchors are brows, eyes, nose, mouth and chin')
FROM found;

SELECT is(feature, face_extract(image), 'face_detect agrees on ' || person) FROM found;
SELECT is(face_extract_at(image, landmarks), face_extract(image),
          'face_extract_at agrees on ' || person)
FROM found;
SELECT is(face_try_extract(hopper()), face_extract(hopper()), 'face_try_extract agrees');

SELECT is_empty('SELECT * FROM face_detect(blank_photo(300, 300))', 'no face, no rows');
SELECT is(face_try_extract(blank_photo(300, 300)), NULL, 'no face, no feature');
SELECT matches((error_of($$SELECT face_try_extract(hopper(), 'sepia')$$)).message, 'sepia',
               'face_try_extract does not hide the caller''s own mistake');
SELECT matches((error_of('SELECT face_extract_at(image, landmarks[:6]) FROM found')).message, '7',
               'face_extract_at needs all 7 anchors');

CREATE TABLE members (image bytea, feature facefeature GENERATED ALWAYS AS (face_extract(image)) STORED);
INSERT INTO members VALUES (collins());
SELECT is(feature, face_extract(collins()), 'a generated column is filled on insert') FROM members;
UPDATE members SET image = hopper();
SELECT is(feature, face_extract(hopper()), 'and follows an update') FROM members;
UPDATE members SET image = NULL;
SELECT is(feature, NULL, 'and is NULL without a photo') FROM members;

SELECT is(face_recipe(face_extract(hopper())), 'colour', 'the default recipe is colour');

SELECT * FROM finish();
ROLLBACK;
