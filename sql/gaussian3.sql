-- Input and output
SELECT ' [ 1, 2.5, -3e0,  2,2,0, 5,-0, 2 ] '::gaussian3;
SELECT '[0.1,1e-300,1e300,0.30000000000000004,0,0,1,0,1]'::gaussian3;
SELECT ''::gaussian3;
SELECT '[1,2,3]'::gaussian3;
SELECT '[1,2,3,1,0,0,1,0,1,1]'::gaussian3;
SELECT '[1,2,3,1,0,0,1,0,1] x'::gaussian3;
SELECT '[1;2;3;1;0;0;1;0;1]'::gaussian3;
SELECT '[NaN,2,3,1,0,0,1,0,1]'::gaussian3;
SELECT '[1,2,3,Infinity,0,0,1,0,1]'::gaussian3;
SELECT '[1e999,2,3,1,0,0,1,0,1]'::gaussian3;
SELECT '[1,2,3,1,1,1,1,1,1]'::gaussian3;

-- Arrays
\set g '''[1,2,3,2,2,0,5,0,2]''::gaussian3'
\set standard '''[0,0,0,1,0,0,1,0,1]''::gaussian3'
SELECT :g::float8[], :g::float8[]::gaussian3 = :g AS same, :g <> :standard AS different;
SELECT gaussian_mean(:g), gaussian_covariance(:g);
SELECT gaussian3('{1,2,3}', '{{2,2,0},{2,5,0},{0,0,2}}'), gaussian3('{1,2,3}', '{2,2,0,5,0,2}');
SELECT '{1,2}'::float8[]::gaussian3;
SELECT '{1,2,NULL,1,0,0,1,0,1}'::float8[]::gaussian3;
SELECT gaussian3('{1,2}', '{2,2,0,5,0,2}');
SELECT gaussian3('{1,2,3}', '{}');
SELECT gaussian3('{1,2,3}', '{{2,2,0},{1,5,0},{0,0,2}}');

-- Functions
SET extra_float_digits = -6;
SELECT gaussian_entropy(:g), gaussian_mean_norm(:g), gaussian_covariance_norm(:g),
       gaussian_density(:g, '{2,2,3}');
SELECT gaussian_kl(:g, :standard), gaussian_kl(:standard, :g);
SELECT gaussian_density(:g, '{1,2}');
SELECT gaussian_density(:g, '{1,2,NaN}');
SELECT gaussian_distance(:g, :standard, 'euclid');

-- Fitting skips NULL
SELECT gaussian_fit(x, y, z)::float8[]::numeric(9, 6)[]
FROM (VALUES (0), (2), (NULL)) xs (x), (VALUES (0), (4)) ys (y), (VALUES (0), (6)) zs (z);
SELECT gaussian_fit(x, x, x) IS NULL AS no_rows FROM generate_series(1, 0) x;
SELECT gaussian_fit(sin(x), cos(x), sin(x) / 3 + cos(x) / 7) FROM generate_series(1, 1000) x;
