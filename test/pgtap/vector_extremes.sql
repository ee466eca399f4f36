-- Distances stay right at the ends of a float's range, where squares overflow or vanish.
BEGIN;
\ir support/vectors.psql
SELECT no_plan();

CREATE FUNCTION scaled(v facevector, factor float8) RETURNS facevector LANGUAGE sql AS $$
  SELECT array_agg((x * factor)::real)::facevector FROM unnest(v::real[]) x
$$;

CREATE TABLE vectors AS
SELECT dimensions, scale, random_vector(dimensions, scale) AS v
FROM unnest('{1,3,8,39}'::integer[]) dimensions, generate_series(1, 2),
     unnest('{0,1e-43,1e-30,1e-19,1e-13,1,1e13,1e19,3.4e38}'::float8[]) scale;
CREATE TABLE distances AS
SELECT measure, a.v = b.v AS are_equal, facevector_distance(a.v, b.v, measure, p) AS forth,
       facevector_distance(b.v, a.v, measure, p) AS back
FROM vectors a JOIN vectors b USING (dimensions), measures() measure,
     unnest('{1,3,200}'::float8[]) p;

SELECT ok(every(forth >= 0 AND forth < 'infinity'), measure || ' is finite')
FROM distances GROUP BY measure;
SELECT ok(every(forth = back), measure || ' is symmetric') FROM distances GROUP BY measure;
SELECT ok(every(forth = 0), measure || ' is 0 for equal vectors')
FROM distances WHERE are_equal GROUP BY measure;
SELECT ok(every(forth > 0), measure || ' is 0 for no others')
FROM distances WHERE NOT are_equal AND measure NOT IN ('cosine', 'fuzzy') GROUP BY measure;

SELECT ok(every(near(facevector_distance(scaled(a, factor), scaled(b, factor), measure),
                     facevector_distance(a, b, measure) * factor ^ degree)),
          measure || ' follows a change of scale')
FROM random_vector(39) a, random_vector(39) b,
     generate_series(-120, 127) exponent, power(2::float8, exponent) factor,
     (VALUES ('euclidean', 1), ('squared', 2), ('cityblock', 1), ('minkowski', 1), ('chebyshev', 1),
             ('cosine', 0), ('canberra', 0), ('fuzzy', 0)) degrees (measure, degree)
GROUP BY measure;

SELECT ok(every(facevector_distance(a, b, measure) BETWEEN 0 AND 2e-7),
          measure || ' is tiny for vectors one ulp apart')
FROM (SELECT random_vector(i)::real[] AS rest FROM generate_series(1, 100) i) tails,
     CAST(1::real || rest AS facevector) a, CAST(1.0000001::real || rest AS facevector) b,
     measures() measure
GROUP BY measure;
SELECT is('[1,5]'::facevector <-> '[1.0000001,5]', 2::float8 ^ -23, 'and one ulp is not lost');

SELECT ok(every(v <=> scaled(v, 0) = 1), 'a zero vector is at cosine distance 1 from any other')
FROM vectors WHERE scale > 0;
SELECT is(fuzzy_membership('[0,0]')::real[], '{0.5,0.5}', 'its memberships are a half');
SELECT ok(near('[0,0]'::facevector <%> '[3,0]', 0.5 / cbrt(2)), 'which its fuzzy distance uses');
SELECT ok(every(membership BETWEEN 0 AND 1), 'memberships lie between 0 and 1')
FROM vectors, unnest(fuzzy_membership(v)::real[]) membership;
SELECT results_eq($$SELECT fuzzy_similarity('[1,2]', v, n => 5000)
                    FROM unnest(ARRAY['[1,2]', '[2,1]']::facevector[]) v$$,
                  ARRAY[1, 0]::float8[], 'a large n leaves only equal vectors similar');

SELECT * FROM finish();
ROLLBACK;
