-- Table 1 of Dodson, Soldera and Scharcanski (2021).
CREATE TABLE methods (place serial, method text, rule text, measure text, published numeric);
INSERT INTO methods (method, rule, measure, published) VALUES
  ('Joint probabilities, G_g', 'joint', 'g', 99.5),
  ('Joint probabilities, G_h', 'joint', 'h', 99.5),
  ('Joint probabilities, diagonal', 'joint', 'diagonal', 90.0),
  ('Joint probabilities, Wasserstein', 'joint', 'wasserstein', 96.7),
  ('Products, G_g', 'product', 'g', 99.5),
  ('Products, G_h', 'product', 'h', 99.5),
  ('Products, diagonal', 'product', 'diagonal', 90.0),
  ('Products, Wasserstein', 'product', 'wasserstein', 96.7),
  ('Products, hybrid', 'product', 'hybrid', NULL),
  ('Sums, G_g', 'sum', 'g', 99.5),
  ('Sums, G_h', 'sum', 'h', 99.5),
  ('Sums, diagonal', 'sum', 'diagonal', 88.4),
  ('Sums, Wasserstein', 'sum', 'wasserstein', 87.3),
  ('Sums, hybrid', 'sum', 'hybrid', NULL),
  ('CM', 'sum', 'mean_g', 98.6),
  ('Fisherfaces', 'lda', NULL, 87.2),
  ('Eigenfaces', 'pca', NULL, 82.2),
  ('The operator <->', 'operator', NULL, NULL);

CREATE TABLE held_out AS SELECT run, id, person, feature FROM probes WHERE protocol = 'one out';
CREATE TABLE gallery AS SELECT run, id, person, feature FROM training WHERE protocol = 'one out';
CREATE INDEX ON gallery (run, id);
ANALYZE methods, held_out, gallery;

-- A pair's score is the same in every run, so each probe ranks the other photos once.
CREATE TABLE rankings AS
  SELECT method, probe.id, ARRAY(
    SELECT id FROM samples WHERE feature IS NOT NULL
    ORDER BY CASE rule WHEN 'operator' THEN feature <-> probe.feature
                       ELSE face_score(feature, probe.feature, measure, rule) END, id) AS nearest_first
  FROM methods, samples AS probe
  WHERE rule IN ('product', 'sum', 'operator') AND probe.id IN (SELECT id FROM held_out);

CREATE TABLE answers AS
  SELECT method, person, (
    SELECT (SELECT person FROM gallery WHERE (run, id) = (probe.run, candidate))
    FROM unnest(nearest_first) WITH ORDINALITY AS ranked (candidate, rank)
    WHERE (probe.run, candidate) NOT IN (SELECT run, id FROM held_out)
    ORDER BY rank LIMIT 1) AS answer
  FROM held_out AS probe JOIN rankings USING (id);

-- A joint probability depends on the whole gallery, and so on the run.
INSERT INTO answers
  SELECT method, person, (
    SELECT person FROM gallery WHERE run = probe.run
    ORDER BY face_joint_probability(feature, probe.feature, measure) OVER (), id LIMIT 1)
  FROM methods, held_out AS probe WHERE rule = 'joint';

-- Nothing is tuned: Eigenfaces keeps every component, and Fisherfaces rows minus people.
CREATE TABLE baselines AS
  SELECT method, run, fitted(runs, rule, components => NULL, shrinkage => 0) AS model
  FROM methods, runs WHERE rule IN ('pca', 'lda') AND protocol = 'one out';

-- Both project onto axes of length 1. lda_fit's own scale whitens the scatter within people, which
-- is nearly singular with so many components, and would magnify its noise.
CREATE TABLE axis_lengths AS
  SELECT method, run, ARRAY(
    SELECT (SELECT sqrt(sum(x ^ 2)) FROM unnest(face_model_axis(model, i)::real[]) AS x)
    FROM generate_series(1, (face_model_info(model)).output_dimensions) AS i) AS lengths
  FROM baselines WHERE model IS NOT NULL;
CREATE TABLE baseline_vectors AS
  SELECT method, run, id, person, is_probe, ARRAY(
    SELECT x / length FROM unnest(face_project(model, pixels)::real[], lengths) AS axes (x, length)
  )::real[]::facevector AS v
  FROM baselines JOIN axis_lengths USING (method, run) JOIN splits USING (run) JOIN samples USING (id)
  WHERE protocol = 'one out' ORDER BY method, run;
CREATE INDEX ON baseline_vectors (method, run);
INSERT INTO answers
  SELECT method, person, (
    SELECT person FROM baseline_vectors WHERE (method, run) = (probe.method, probe.run) AND NOT is_probe
    ORDER BY v <-> probe.v, id LIMIT 1)
  FROM baseline_vectors AS probe WHERE is_probe;

SELECT count(*) AS probes FROM held_out \gset
\echo 'Dodson, Soldera and Scharcanski (2021): ten runs, each holding out one photo a person.'
\echo 'Percent recognised, of' :probes 'probes.'
SELECT method, percent(avg((answer = person)::integer)) AS "these photos",
       published AS "published, FEI"
FROM methods LEFT JOIN answers USING (method)
GROUP BY place, method, published ORDER BY place;
