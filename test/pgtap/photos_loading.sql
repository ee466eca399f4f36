-- What a backend loads, and what happens without the models.
\ir support/begin.psql
\ir support/portraits.psql
SELECT plan(6);

CREATE FUNCTION has_imaging() RETURNS boolean LANGUAGE sql
  RETURN pg_read_file('/proc/self/maps') ~ 'libopencv|libdlib|libvips|libjpeg|libheif|onnx|\.model';

CREATE FUNCTION uniform_face(mean float8) RETURNS facefeature LANGUAGE sql
  RETURN face_from_gaussians(array_fill(format('[%s,0,0,1,0,0,1,0,1]', mean)::gaussian3, ARRAY[25]));

SELECT cmp_ok(uniform_face(1) <-> uniform_face(2), '>', 0::float8, 'features compare');

SET LOCAL face_gaussian.model_directory = '/nonexistent';
SELECT * FROM error_of('SELECT face_extract(hopper())') \gset
SELECT matches(:'message'::text, '/nonexistent', 'a missing model''s error says where it looked');
SELECT imatches(:'hint'::text, 'install', 'and what to install');
SELECT is((error_of('SELECT face_try_extract(hopper())')).state, :'state',
          'face_try_extract does not blame the photo');

RESET face_gaussian.model_directory;
SELECT isnt(face_extract(hopper()), NULL, 'extraction works once the models are back');
SELECT ok(NOT has_imaging(), 'and the backend maps no decoder and no model');

SELECT * FROM finish();
ROLLBACK;
