-- Text, binary and array forms give back the same value, and bad binary input is refused.
BEGIN;
\ir support/values.psql
SELECT no_plan();

CREATE TABLE gaussians AS SELECT random_gaussian(140) AS g FROM generate_series(1, 100);
CREATE TABLE faces AS
SELECT random_face(15, (ARRAY['colour', 'texture', 'grid'])[i % 3 + 1]) AS f
FROM generate_series(1, 60) i;

SET extra_float_digits = -5;
SELECT ok(bool_and(g::text::gaussian3 = g), 'gaussian3 through text') FROM gaussians;
SELECT ok(bool_and(g::float8[]::gaussian3 = g), 'gaussian3 through an array') FROM gaussians;
SELECT ok(bool_and(gaussian3(gaussian_mean(g), gaussian_covariance(g)) = g),
          'gaussian3 through its moments') FROM gaussians;
SELECT ok(bool_and(received(gaussian3_send(g), 'gaussian3')::gaussian3 = g),
          'gaussian3 through binary') FROM gaussians;
SELECT ok(bool_and(f::text::facefeature = f), 'facefeature through text') FROM faces;
SELECT ok(bool_and(f::real[]::facefeature = f), 'facefeature through an array')
FROM faces WHERE face_recipe(f) = 'colour';
SELECT ok(bool_and(face_from_gaussians(face_gaussians(f), face_recipe(f)) = f),
          'facefeature through its Gaussians') FROM faces;
SELECT ok(bool_and(received(facefeature_send(f), 'facefeature')::facefeature = f),
          'facefeature through binary') FROM faces;
SELECT is(count(DISTINCT f), 60::bigint, 'sorting finds equal faces')
FROM (TABLE faces UNION ALL TABLE faces) twice;
SET enable_sort = off;
SELECT is(count(*), 100::bigint, 'hashing finds equal Gaussians')
FROM (TABLE gaussians UNION TABLE gaussians) once;

SELECT throws_ok(format('SELECT received(%L, %L)', bytes, type), state, message, message)
FROM facefeature_send(random_face()) face, gaussian3_send(random_gaussian()) gaussian, LATERAL (VALUES
  (''::bytea, 'facefeature', '22P03', 'invalid binary facefeature: it is cut short'),
  (substr(face, 1, 901), 'facefeature', '22P03', 'invalid binary facefeature: it is cut short'),
  (face || '\x00', 'facefeature', '22P03', 'incorrect binary data format'),
  (set_byte(face, 0, 2), 'facefeature', '22P03', 'invalid binary facefeature: unknown format 2'),
  (set_byte(face, 1, 9), 'facefeature', '22P03', 'unknown recipe number 9'),
  (overlay(face PLACING float4send('NaN') FROM 3 + 36), 'facefeature', '22000',
   'landmark 2: NaN is not allowed'),
  (face, 'facefeature(grid)', '22000', 'expected a "grid" feature, not a "colour" feature'),
  (substr(gaussian, 1, 72), 'gaussian3', '22P03', 'invalid binary gaussian3: it is cut short'),
  (overlay(gaussian PLACING float8send(-1) FROM 2 + 24), 'gaussian3', '22000',
   'covariance is not positive definite')
) AS bad (bytes, type, state, message);

SELECT * FROM finish();
ROLLBACK;
