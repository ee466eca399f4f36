-- face_error_rates agrees with scikit-learn's ROC curve, ties included.
BEGIN;
\ir support/vectors.psql
SELECT no_plan();

CREATE TABLE cases (
  name text, distances float8[], same integer[], different integer[],
  equal_error_rate float8, half_total_error_rate float8,
  verification_at_1 float8, threshold_at_1 float8, verification_at_01 float8, threshold_at_01 float8,
  verification_at_001 float8, threshold_at_001 float8
);
\copy cases FROM 'test/reference/error_rates.tsv' (HEADER)

CREATE TABLE pairs AS
SELECT name, distance, copy <= counts.same AS same_person
FROM cases, unnest(distances, same, different) AS counts (distance, same, different),
     generate_series(1, counts.same + counts.different) copy
ORDER BY random();

SELECT ok(near(found.value::float8, (to_jsonb(cases) ->> found.key)::float8, 1e-9),
          name || ': ' || found.key)
FROM (SELECT name, face_error_rates(distance, same_person) AS rates FROM pairs GROUP BY name) measured
  JOIN cases USING (name), jsonb_each_text(to_jsonb(rates)) found;

SELECT is((SELECT face_error_rates(distance, same_person)
           FROM (TABLE pairs UNION ALL VALUES ('', NULL::float8, true), ('', 1, NULL)) with_nulls),
          (SELECT face_error_rates(distance, same_person) FROM pairs), 'NULLs are skipped');
SELECT is(face_error_rates(distance, same_person)::text, NULL, 'no rows give NULL')
FROM pairs WHERE false;
SELECT is(face_error_rates(1, same_person)::text, '(0.5,0.5,0,,0,,0,)',
          'a distance that never varies is a coin toss') FROM pairs;
SELECT is((face_error_rates(CASE WHEN same_person THEN 1 ELSE 'infinity'::float8 END,
                            same_person)).equal_error_rate, 0::float8, 'infinity is a distance')
FROM pairs;

SELECT * FROM finish();
ROLLBACK;
