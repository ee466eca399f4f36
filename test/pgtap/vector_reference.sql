-- Vector distances, the fuzzy functions and the tangent cast agree with SciPy.
BEGIN;
\ir support/vectors.psql
SELECT no_plan();

CREATE TABLE pairs (
  a real[], b real[], euclidean float8, squared float8, cityblock float8, minkowski float8,
  chebyshev float8, cosine float8, canberra float8, fuzzy float8,
  p float8, minkowski_p float8, fuzzy_p float8, n integer, similarity float8, membership float8[]
);
CREATE TABLE tangents (feature facefeature, coordinates float8[]);
\copy pairs FROM 'test/reference/vector_pairs.tsv' (HEADER)
\copy tangents FROM 'test/reference/tangents.tsv' (HEADER)
ALTER TABLE pairs ALTER a TYPE facevector USING a::facevector,
                  ALTER b TYPE facevector USING b::facevector;

SELECT ok(every(near(facevector_distance(a, b, measure), (to_jsonb(pairs) ->> measure)::float8)),
          measure)
FROM pairs, measures() measure GROUP BY measure;

SELECT ok(every(near(a <-> b, euclidean)), '<->') FROM pairs;
SELECT ok(every(near(a <+> b, cityblock)), '<+>') FROM pairs;
SELECT ok(every(near(a <=> b, cosine)), '<=>') FROM pairs;
SELECT ok(every(near(a <%> b, fuzzy)), '<%>') FROM pairs;
SELECT ok(every(near(facevector_distance(a, b, 'minkowski', p), minkowski_p)),
          'minkowski with other powers') FROM pairs;
SELECT ok(every(near(facevector_distance(a, b, 'fuzzy', p), fuzzy_p)), 'fuzzy with other powers')
FROM pairs;

SELECT ok(every(near(fuzzy_similarity(a, b), 1 - fuzzy) AND near(fuzzy_dissimilarity(a, b), fuzzy)),
          'the fuzzy functions default to p = 3 and n = 0') FROM pairs;
SELECT ok(every(near(fuzzy_similarity(a, b, p, n), similarity)), 'fuzzy_similarity') FROM pairs;
SELECT ok(every(near(fuzzy_dissimilarity(a, b, p, n), 1 - similarity)), 'fuzzy_dissimilarity')
FROM pairs;
SELECT ok(every(near(fuzzy_membership(a)::real[], membership)), 'fuzzy_membership') FROM pairs;

SELECT ok(every(near(feature::facevector::real[], coordinates, 1e-4)),
          'tangent coordinates of ' || face_recipe(feature))
FROM tangents GROUP BY face_recipe(feature);
SELECT ok(every(starts_with(feature::facevector::text, face_recipe(feature) || ':[')),
          'they keep the recipe') FROM tangents;
SELECT ok(every(near(a.feature <%> b.feature, a.feature::facevector <%> b.feature::facevector)),
          '<%> on features is that of their casts')
FROM tangents a JOIN tangents b ON face_recipe(a.feature) = face_recipe(b.feature);

SELECT * FROM finish();
ROLLBACK;
