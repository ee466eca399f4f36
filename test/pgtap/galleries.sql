-- Making a gallery, enrolling, settings, names and privileges.
\ir support/face_data.psql
\if :has_face_data
\ir support/begin.psql
\ir support/london.psql
SELECT no_plan();

SELECT count(*) AS objects_before FROM pg_depend \gset
SELECT is(face_create_gallery('staff', 'gaussian')::text, 'staff', 'a gallery is a table');
SELECT is((face_configure(face_create_gallery('by_default'))).method, name, 'by default of the best model that is installed')
FROM face_models() WHERE is_default;
DROP TABLE by_default;
SELECT throws_like($$SELECT face_create_gallery('g', 'grid')$$, 'unknown model "grid"');
SELECT throws_ok($$SELECT face_create_gallery(repeat('x', 64))$$, '22023');
SELECT throws_ok($$SELECT face_identify('photos', smiling('001'))$$, '42809', 'public.photos is not a gallery');
SELECT is_empty($$SELECT * FROM face_identify('staff', smiling('001'))$$, 'an empty gallery knows nobody');

SELECT face_enroll('staff', 'ann', neutral('001'), 'passport') AS id \gset
SELECT is(face_enroll('staff', 'ann', neutral('001')), :id::bigint, 'enrolling a photo again gives the same row');
SELECT results_eq('SELECT person, source, digest, feature FROM staff',
                  $$SELECT 'ann', 'passport', sha256(neutral('001')), face_embed(neutral('001'))$$, 'and adds nothing');

SELECT throws_like($$SELECT face_enroll('staff', 'bob', side_by_side(0.06, neutral('002')))$$, '%too dark');
SELECT throws_like($$SELECT face_enroll('staff', 'bob', side_by_side(1, neutral('002'), neutral('003')))$$,
                   '%2 faces of comparable size');
SELECT face_enroll('staff', 'right', side_by_side(1, neutral('002'), neutral('003')), face => '(330,70),(440,190)') \gset
SELECT results_eq($$SELECT person FROM face_identify_all('staff', side_by_side(1, smiling('003'), smiling('004'), neutral('003'))) ORDER BY (center(box))[0]$$,
                  ARRAY[NULL, NULL, 'right'], 'a box picks one of a group, who is named once, at the likest face');
SELECT is((error_of($$SELECT face_enroll('staff', 'x', neutral('002'), face => '(0,0),(20,20)')$$)).cause, 'no_face', 'a box may hold none');
SELECT face_forget('staff', 'right') \gset
SELECT throws_like($$SELECT face_enroll('staff', 'bob', blank_photo(99, 99))$$, 'no face found%');
SELECT lives_ok($$SELECT face_enroll('staff', 'ann', form('bystander.jpg'))$$, 'a small bystander does no harm');
SELECT throws_ok($$SELECT face_enroll('staff', '', neutral('002'))$$, '22023');
SELECT throws_ok($$SELECT face_enroll('staff', 'bob', NULL)$$, '22004');
SELECT throws_like($$SELECT face_enroll('staff', 'bob', repeat('x', 129 << 20)::bytea)$$, 'photo is too large%');
SELECT throws_like($$SELECT face_identify('staff', 'no photo', 0)$$, 'k must be at least 1');
SELECT throws_like($$INSERT INTO staff (person, feature) VALUES ('bob', array_fill(1::real, '{128}')::facevector)$$,
                   '%takes "gaussian" vectors%');
SELECT face_create_gallery('tinted', 'colour') \gset
SELECT throws_like($$SELECT face_enroll('tinted', 'bob', side_by_side(1, neutral('002')))$$, 'the photo is grey%');
DROP TABLE tinted;

SELECT is(face_verify('staff', 'ann', smiling('001')), true, 'a true claim passes');
SELECT is(face_verify('staff', person, image), false, 'a claim fails for ' || fault)
FROM (VALUES ('another face', 'ann', smiling('002')), ('an unknown name', 'eve', smiling('001')),
             ('no name', NULL, smiling('001')), ('no photo', 'ann', NULL)) AS claims (fault, person, image);

SELECT is((face_configure('staff', verify_threshold => 0.001, tries_per_minute => 9)).verify_threshold, 0.001::float8,
          'face_configure returns the new settings');
ALTER TABLE staff RENAME TO crew;
ALTER TRIGGER face_gallery ON crew RENAME TO another_name;
SELECT results_eq($$SELECT verify_threshold, tries_per_minute, min_quality FROM face_configure('crew', min_quality => 0.5)$$,
                  'VALUES (0.001::float8, 9, 0.5::float8)', 'they survive a rename, and a change of others');
SELECT triggers_are('crew', ARRAY['another_name'], 'in the one trigger');
SELECT is(face_verify('crew', 'ann', smiling('001')), false, 'and are obeyed');
SELECT is((face_configure('crew', reset_thresholds => true)).verify_threshold, NULL, 'until they are reset');
SELECT is(face_verify('crew', 'ann', smiling('001')), true, 'to automatic');
SELECT throws_ok(format('SELECT face_configure(''crew'', %s)', setting), '22023')
FROM unnest(ARRAY['identify_threshold => -1', 'verify_threshold => ''NaN''', 'tries_per_minute => 0', 'min_quality => 2',
                  'false_accept => 0', 'min_liveness => 2']) AS setting;
SELECT throws_like($$SELECT face_calibrate('crew')$$, 'too little data%2 photos of 1 people');
SELECT throws_like($$SELECT face_evaluate('crew')$$, 'too little data%');

CREATE ROLE outsider;
SET LOCAL ROLE outsider;
SELECT is((error_of(format('SELECT %s', statement))).state, '42501', 'another role cannot call ' || statement)
FROM unnest(ARRAY['face_identify(''crew'', '''')', 'face_verify(''crew'', ''ann'', '''')', 'face_enroll(''crew'', ''a'', '''')',
                  'face_forget(''crew'', ''ann'')', 'face_configure(''crew'')', 'face_calibrate(''crew'')',
                  'face_evaluate(''crew'')', 'face_login(''crew'', ''ann'', '''')']) AS statement;
RESET ROLE;
GRANT ALL ON crew TO outsider;
SET LOCAL ROLE outsider;
SELECT throws_like($$SELECT face_configure('crew', verify_threshold => 9)$$, 'must be owner%');
RESET ROLE;

SELECT CASE WHEN is_preloaded() THEN skip('preloaded') ELSE
  throws_like($$SELECT face_login('crew', 'ann', smiling('001'))$$, '%not preloaded', 'login refuses without its limiter') END;

SELECT is(face_forget('crew', 'ann'), 2::bigint, 'face_forget removes every photo of a person');
SELECT is_empty('TABLE crew');
DROP TABLE crew;
SELECT is(count(*), :objects_before::bigint, 'DROP TABLE leaves nothing behind') FROM pg_depend;

CREATE SCHEMA "my app";
CREATE TABLE names AS
  SELECT name, face_create_gallery(CASE WHEN name LIKE '"my%' THEN name ELSE quote_ident(name) END, 'texture') AS gallery
  FROM unnest(ARRAY[$$O'Brien "x"; DROP TABLE photos; --$$, '李 小龍', '100%s \000 $1', 'v1.2', '"my app"."Staff"']) AS name;
SELECT is(gallery::text, '"my app"."Staff"', 'a name may start with a schema') FROM names WHERE name LIKE '"my%';
SELECT count(face_enroll(gallery, name, neutral('001'), name)) FROM names \gset
SELECT extnamespace::regnamespace AS home FROM pg_extension WHERE extname = 'face_gaussian' \gset
SET LOCAL search_path = '';
CREATE TEMPORARY TABLE answers AS
  SELECT names.name, (SELECT person FROM :home.face_identify(gallery, image)) AS answer
  FROM public.names, public.photos WHERE (photos.person, photos.name) = ('001', 'smiling.jpg');
RESET search_path;
SELECT is(answer, name, 'names stay data: ' || name) FROM answers;

SELECT * FROM finish();
ROLLBACK;
\endif
