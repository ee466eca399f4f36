-- When the imaging module and its models are loaded. Nothing here may extract a face too early.
\ir support/begin.psql
\ir support/portraits.psql
SELECT plan(7);

CREATE FUNCTION has_imaging() RETURNS boolean LANGUAGE sql
  RETURN pg_read_file('/proc/self/maps') ~ 'face_gaussian_imaging|libopencv|libdlib|libvips|libjpeg';

CREATE FUNCTION uniform_face(mean float8) RETURNS facefeature LANGUAGE sql
  RETURN face_from_gaussians(array_fill(format('[%s,0,0,1,0,0,1,0,1]', mean)::gaussian3, ARRAY[25]));

SELECT cmp_ok(uniform_face(1) <-> uniform_face(2), '>', 0::float8, 'features compare');
SELECT is(has_imaging(), is_preloaded(), 'and load no imaging library, unless it was preloaded');

SET LOCAL face_gaussian.model_directory = '/nonexistent';
SELECT * FROM error_of('SELECT face_extract(hopper())') \gset
SELECT matches(:'message'::text, '/nonexistent', 'a missing model''s error says where it looked');
SELECT imatches(:'hint'::text, 'install', 'and what to install');
SELECT is((error_of('SELECT face_try_extract(hopper())')).state, :'state',
          'face_try_extract does not blame the photo');

RESET face_gaussian.model_directory;
SELECT isnt(face_extract(hopper()), NULL, 'extraction works once the models are back');
SELECT ok(has_imaging(), 'and has loaded the imaging module');

SELECT * FROM finish();
ROLLBACK;
