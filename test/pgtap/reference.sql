-- The SQL names reach the right measures.
BEGIN;
SELECT plan(5);

CREATE TABLE gaussian_pairs (
  name text, a gaussian3, b gaussian3, g float8, h float8, wasserstein float8, diagonal float8,
  mean_g float8, mean_h float8, covariance float8, bures float8, hybrid float8, kl float8,
  kl_covariance float8
);
CREATE TABLE face_pairs (
  name text, a facefeature, b facefeature,
  g float8, g_product float8, g_sum float8, h float8, h_product float8, h_sum float8,
  wasserstein float8, wasserstein_product float8, wasserstein_sum float8,
  diagonal float8, diagonal_product float8, diagonal_sum float8
);
\copy gaussian_pairs FROM 'test/reference/gaussian_pairs.tsv' (HEADER)
\copy face_pairs FROM 'test/reference/face_pairs.tsv' (HEADER)

CREATE FUNCTION near(found float8, expected float8, tolerance float8) RETURNS boolean
RETURN abs(found - expected) <= tolerance * expected;

SELECT is(count(*), 120 * 11::bigint, 'gaussian_distance, by every name')
FROM gaussian_pairs pair, jsonb_each_text(to_jsonb(pair) - '{name,a,b}'::text[])
WHERE near(gaussian_distance(a, b, key), value::float8, 1e-7);

SELECT is(count(*), 120::bigint, 'the gaussian3 operators') FROM gaussian_pairs
WHERE near(a <-> b, g, 1e-7) AND near(a <^> b, h, 1e-7)
  AND near(a <~> b, wasserstein, 1e-7) AND near(a </> b, diagonal, 1e-7);

SELECT is(count(*), 20::bigint, 'the facefeature operators') FROM face_pairs
WHERE near(a <-> b, g, 1e-4) AND near(a <^> b, h, 1e-4)
  AND near(a <~> b, wasserstein, 1e-4) AND near(a </> b, diagonal, 1e-4);

SELECT is(count(*), 20 * 4 * 2::bigint, 'face_score')
FROM face_pairs pair, unnest('{g,h,wasserstein,diagonal}'::text[]) measure,
     (VALUES ('sum', 1e-4), ('product', 25e-4)) ways (combine, tolerance)
WHERE near(face_score(a, b, measure, combine),
           (to_jsonb(pair) ->> (measure || '_' || combine))::float8, tolerance);

SELECT is(count(*), 20::bigint, 'face_landmark_distances') FROM face_pairs
WHERE near((SELECT sum(d) FROM unnest(face_landmark_distances(a, b)) d), g_sum, 1e-4);

SELECT * FROM finish();
ROLLBACK;
