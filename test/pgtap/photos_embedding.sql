-- What the embedding functions return, and how they fail.
\ir support/begin.psql
\ir support/portraits.psql
SELECT no_plan();

SELECT matches(face_embed(hopper())::text, '^gaussian:\[', 'an embedding is named after its model');
SELECT is(cardinality(face_embed(hopper())::real[]), 128, 'and has 128 dimensions');
SELECT is(round((SELECT sum(x ^ 2) FROM unnest(face_embed(hopper())::real[]) AS x)::numeric, 4), 1.0, 'and unit length');
SELECT is(cardinality(face_embed(hopper(), 'mesh')::real[]), 1800, 'a mesh has 1,800');
SELECT is(face_try_embed(hopper()), face_embed(hopper(), 'gaussian'), 'face_try_embed agrees');
SELECT results_eq('SELECT box::text, quality FROM face_embed_all(hopper())',
                  'SELECT box::text, quality FROM face_detect(hopper())', 'face_embed_all finds what face_detect does');
SELECT is(face_extract_at(hopper(), landmarks, 'texture'), feature, 'texture needs only the anchors')
FROM face_detect(hopper(), 'texture');
SELECT lives_ok($$SELECT face_extract_at(hopper(), '{"(0,0)","(700,0)","(101,99)","(99,99)","(-200,800)","(100,101)","(500,-250)"}', 'texture')$$,
                'however odd they are');

SELECT is(face_try_embed(blank_photo(300, 300)), NULL, 'no face, no embedding');
SELECT is_empty('SELECT * FROM face_embed_all(blank_photo(300, 300))', 'and no rows');
SELECT throws_like('SELECT face_embed(blank_photo(300, 300))', 'no face found%');
SELECT is((error_of($$SELECT face_try_embed(hopper(), 'vgg')$$)).hint, 'Use one of: dinov2, gaussian, mbf, mesh, resnet.');
SELECT throws_like($$SELECT face_embed(hopper()) <-> face_embed(hopper(), 'mesh')$$, '%"gaussian"%"mesh"%');

SET LOCAL face_gaussian.model_directory = '/nonexistent';
SELECT matches((error_of($$SELECT face_try_embed(hopper(), 'resnet')$$)).hint, 'make models',
               'without the network, the error says how to get it');

SELECT * FROM finish();
ROLLBACK;
