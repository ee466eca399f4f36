-- PCA and LDA agree with scikit-learn. The wide sample takes the Gram route; the tall one streams.
BEGIN;
\ir support/vectors.psql
SELECT no_plan();

CREATE TABLE samples (sample text, label text, v real[]);
CREATE TABLE models (
  sample text, components integer, shrinkage float8,
  outputs integer, mean float8[], last_axis float8[], variances float8[], explained_variance float8
);
CREATE TABLE probes (
  sample text, components integer, shrinkage float8, a real[], b real[],
  scores float8[], reconstructed float8[], euclidean float8, mahalanobis float8, label text
);
\copy samples FROM 'test/reference/subspace_samples.tsv' (HEADER)
\copy models FROM 'test/reference/subspace_models.tsv' (HEADER)
\copy probes FROM 'test/reference/subspace_probes.tsv' (HEADER)

-- An axis may point either way.
CREATE FUNCTION unsigned(numbers float8[]) RETURNS float8[]
RETURN ARRAY(SELECT abs(x) FROM unnest(numbers) x);

CREATE TABLE fitted AS
SELECT models.*, concat_ws(' ', CASE WHEN shrinkage IS NULL THEN 'pca' ELSE 'lda' END, sample) AS title,
       CASE WHEN shrinkage IS NULL
         THEN (SELECT pca_fit(v::facevector, components) FROM samples WHERE sample = models.sample)
         ELSE (SELECT lda_fit(v::facevector, label, components, shrinkage)
               FROM samples WHERE sample = models.sample)
       END AS model
FROM models;

CREATE TABLE trials AS
SELECT title, model, p.shrinkage IS NULL AS is_pca, a::facevector, b::facevector,
       face_project(model, a::facevector) AS projected_a,
       face_project(model, b::facevector) AS projected_b,
       scores, reconstructed, euclidean, mahalanobis, label
FROM probes p JOIN fitted f USING (sample, components)
WHERE p.shrinkage IS NOT DISTINCT FROM f.shrinkage;

SELECT is(count(*), 96::bigint, 'every probe has its model') FROM trials;

SELECT ok(every((info.kind, info.input_dimensions, info.components, info.output_dimensions)
                = (left(title, 3), cardinality(mean), f.components, outputs)
                AND info.rows = (SELECT count(*) FROM samples WHERE sample = f.sample)
                AND info.shrinkage IS NOT DISTINCT FROM f.shrinkage), title || ': sizes')
FROM fitted f, face_model_info(model) info GROUP BY title;
SELECT ok(every(near(info.explained_variance, f.explained_variance)),
          title || ': explained variance')
FROM fitted f, face_model_info(model) info GROUP BY title;
SELECT ok(every(near(face_model_mean(model)::real[], mean, 1e-7)), title || ': mean')
FROM fitted GROUP BY title;
SELECT ok(every(near(projected_a <-> projected_b, euclidean, 1e-4)), title || ': projected distances')
FROM trials GROUP BY title;
SELECT ok(every(near(facevector_mahalanobis(model, a, b), mahalanobis, 1e-4)),
          title || ': Mahalanobis of raw vectors')
FROM trials GROUP BY title;
SELECT ok(every(near(facevector_mahalanobis(model, projected_a, projected_b),
                     CASE WHEN is_pca THEN mahalanobis ELSE euclidean END, 1e-4)),
          title || ': Mahalanobis of projected vectors')
FROM trials GROUP BY title;

SELECT ok(every(near(info.variances, f.variances)), title || ': variances')
FROM fitted f, face_model_info(model) info WHERE f.shrinkage IS NULL GROUP BY title;
SELECT ok(every(near(unsigned(face_model_axis(model, components)::real[]), unsigned(last_axis), 1e-4)),
          title || ': last axis')
FROM fitted WHERE shrinkage IS NULL GROUP BY title;
SELECT ok(every(near(unsigned(projected_a::real[]), unsigned(scores), 1e-4)), title || ': coordinates')
FROM trials WHERE is_pca GROUP BY title;
SELECT ok(every(near(face_reconstruct(model, projected_a)::real[], reconstructed, 1e-6)),
          title || ': reconstruction')
FROM trials WHERE is_pca GROUP BY title;
SELECT ok(every(near(face_reconstruct(model, face_project(model, v::facevector))::real[], v, 1e-6)),
          'pca ' || sample || ': all components give the rows back')
FROM samples JOIN (SELECT sample, pca_fit(v::facevector) AS model FROM samples GROUP BY sample) whole
  USING (sample)
GROUP BY sample;

SELECT ok(every(lda_classify(model, a) = label AND lda_classify(model, projected_a) = label),
          title || ': classes, from raw and projected vectors')
FROM trials WHERE NOT is_pca GROUP BY title;

SELECT * FROM finish();
ROLLBACK;
