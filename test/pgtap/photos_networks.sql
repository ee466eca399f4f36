-- The default model, liveness, crops and pictures of any kind, as users call them.
\ir support/face_data.psql
\if :has_face_data
\ir support/begin.psql
\ir support/models.psql
\ir support/london.psql
\set folder :face_data/reported
\setenv PHOTOS :folder
ALTER TABLE photos RENAME TO london;
ALTER INDEX photos_pkey RENAME TO london_pkey;
\i scripts/load-photos.sql
INSERT INTO photos TABLE london;
SELECT no_plan();

SELECT box FROM face_detect(form('clean.png')) \gset
SELECT face_crop(form('exif-6.jpg'), :'box') AS crop \gset
SELECT is(substr(:'crop'::bytea, 1, 3), '\xffd8ff', 'a crop is a JPEG');
SELECT is(position('Exif' IN :'crop'::bytea), 0, 'with no metadata');
SELECT cmp_ok((face_pixels(:'crop', 32, 32) <+> face_pixels(form('clean.png'), 32, 32, :'box')) / 1024, '<', 3::float8,
              'that shows the box, upright');
SELECT throws_like(format('SELECT face_extract(%L)', face_crop(form('clean.png'), '(0,0),(9,5)', 77)), '%77 by 77%', 'at the size given');
SELECT throws_ok(format('SELECT face_crop(form(''clean.png''), %s)', arguments), '22023')
FROM unnest(ARRAY[$$'(0,0),(9,9)', 0$$, $$'(0,0),(9,9)', 5000$$, $$'(5,5),(5,5)'$$, $$'(900,0),(999,9)'$$,
                  $$'(0,0),(NaN,9)'$$, $$'(0,0),(1e8,9)'$$]) AS arguments;

SELECT is_empty($$SELECT FROM face_embed_all(form('clean.png'), min_face => 400)$$, 'min_face leaves out smaller faces');
SELECT throws_ok($$SELECT face_embed_all(form('clean.png'), 'gaussian', -1)$$, '22023');
SELECT throws_like($$SELECT image_embed(form('clean.png'), 'gaussian')$$, '%is for faces');

\if :has_networks
SELECT results_eq('SELECT name, dimensions FROM face_models() WHERE is_default', $$VALUES ('mbf', 512)$$, 'mbf is the default');
SELECT is(cardinality(face_embed(form('clean.png'), name)::real[]), dimensions, name || ' has the length that is listed') FROM face_models();

SELECT face_create_gallery('staff') \gset
SELECT count(face_enroll('staff', person, image)) FROM london WHERE name = 'neutral.jpg' \gset
SELECT is(count(*), 102::bigint, 'it names every smiling member')
FROM london, face_identify('staff', image) AS named WHERE name = 'smiling.jpg' AND named.person = london.person;
SELECT is((SELECT person FROM face_identify('staff', image)), '001', 'and ' || name) FROM forms WHERE person <> 'refused';
SELECT is(ARRAY(SELECT (SELECT person FROM staff ORDER BY feature <-> embedding LIMIT 1) FROM face_embed_all(image, 'mbf') ORDER BY 1),
          CASE WHEN name LIKE 'two%' THEN '{034,127}'::text[] ELSE '{127}' END, 'and finds everyone in ' || name)
FROM photos WHERE person = 'hard';
SELECT is((error_of(format('SELECT face_enroll(''staff'', ''x'', photo(''covered'', %L))', name))).cause, 'poor_quality', name || ' is not enrolled')
FROM photos WHERE person = 'covered';
SELECT face_create_gallery('by_' || method, method) AS made FROM unnest('{gaussian,resnet,texture}'::text[]) AS method \g /dev/null
SELECT ok((error_of(format('SELECT face_enroll(%L, %L, photo(''covered'', %2$L))', gallery, name))).state = '22000'
          OR NOT face_verify(gallery, name, photo('covered', 'stranger-' || name)), format('%s lets no stranger into %s', name, gallery))
FROM unnest('{by_gaussian,by_resnet,by_texture}'::text[]) AS gallery, photos WHERE person = 'covered' AND name NOT LIKE 'stranger%';
SELECT results_eq($$SELECT person FROM face_identify_all('staff', photo('hard', 'two-one-sideways.jpg')) ORDER BY 1$$, ARRAY['034', '127'], 'a group is named');
SELECT results_eq($$SELECT person, is_match, false_match < 1e-4 FROM face_match('staff', smiling('001'), 2) LIMIT 1$$, $$VALUES ('001', true, true)$$, 'face_match says how surely');
SELECT is((error_of($$SELECT face_enroll('staff', 'x', photo('hard', 'two-one-sideways.jpg'))$$)).cause, 'several_faces', 'nor are two people');

SELECT cmp_ok(avg((face_liveness(image) > 0.5)::integer), '>=', 0.95, 'portraits are live') FROM london WHERE name = 'smiling.jpg';
SELECT cmp_ok(abs(face_liveness(form('sideways-no-exif.jpg')) - face_liveness(form('clean.png'))), '<', 0.1::float8, 'whichever way up');
SELECT cmp_ok(face_liveness(side_by_side(1, smiling('001'))), '<', 0.5::float8, 'and a small grey copy is not');
SELECT is((error_of('SELECT face_liveness(blank_photo(99, 99))')).cause, 'no_face', 'liveness needs a face');

CREATE TABLE views AS
  SELECT name, image_embed(face_crop(form('clean.png'), place)) AS v
  FROM (VALUES ('head', '(130,60),(380,380)'::box), ('more of it', '(60,20),(460,420)'), ('shoulder', '(0,420),(150,511)')) AS parts (name, place);
SELECT is((SELECT name FROM views WHERE name <> 'head' ORDER BY v <-> head.v LIMIT 1), 'more of it', 'image_embed finds another view')
FROM views AS head WHERE name = 'head';
\endif

SELECT * FROM finish();
ROLLBACK;
\endif
