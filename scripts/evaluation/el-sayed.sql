-- Tables 1 and 2 of El-Sayed and Hamed (2015).

-- NULL components and shrinkage are lda_fit's defaults.
CREATE TABLE classifiers AS
  SELECT components, protocol, run,
         fitted(runs, 'lda', components, CASE WHEN components IS NOT NULL THEN 0 END) AS model
  FROM unnest(ARRAY[5, 10, 23, 40, 60, 100, NULL]) AS components, runs
  WHERE protocol IN ('apparent', 'two-fold');

CREATE TABLE mistakes AS
  SELECT components, protocol, tally.*
  FROM classifiers AS c, LATERAL (
    SELECT count(*) FILTER (WHERE lda_classify(model, pixels) <> person) AS wrong, count(*) AS probes
    FROM probes WHERE (protocol, run) = (c.protocol, c.run)) AS tally
  WHERE model IS NOT NULL;

CREATE FUNCTION error_rate(protocol text, components integer) RETURNS float8
  RETURN (SELECT sum(wrong) / sum(probes) FROM mistakes
          WHERE protocol = $1 AND components IS NOT DISTINCT FROM $2);

\echo 'El-Sayed and Hamed (2015): percent misclassified by PCA, LDA and Bayes'' rule.'
\echo 'Published for ORL: an apparent error of 0.02 with 23 components, and 0 with 60.'
SELECT coalesce(components::text, 'lda_fit''s defaults') AS "principal components",
       percent((face_model_info(model)).explained_variance) AS "variance kept",
       percent(error_rate('apparent', components)) AS "apparent error",
       percent(error_rate('two-fold', components)) AS "two-fold error"
FROM classifiers WHERE protocol = 'apparent' ORDER BY components;

-- Where LDA is impossible, the measures are compared after PCA alone.
CREATE TABLE subspaces AS
  SELECT setting, run,
         coalesce(fitted(runs, 'lda', components, shrinkage), fitted(runs, 'pca', components)) AS model
  FROM (VALUES ('23 components', 23, 0), ('defaults', NULL, NULL))
         AS settings (setting, components, shrinkage), runs
  WHERE protocol = 'three in';
CREATE TABLE projected AS
  SELECT setting, run, id, person, is_probe, face_project(model, pixels) AS v
  FROM subspaces JOIN splits USING (run) JOIN samples USING (id)
  WHERE protocol = 'three in' ORDER BY setting, run;
CREATE INDEX ON projected (setting, run);
ANALYZE subspaces, projected;

-- One pass over the pairs of a probe and a training photo serves all six metrics.
CREATE FUNCTION metrics(setting text, run integer, model facemodel, measure text)
RETURNS TABLE (rank_1 float8, equal_error float8, half_total_error float8,
               at_1 float8, at_01 float8, at_001 float8) LANGUAGE sql AS $$
  WITH pairs AS MATERIALIZED (
    SELECT probe.id, probe.person = known.person AS same_person,
           CASE measure WHEN 'mahalanobis' THEN facevector_mahalanobis(model, probe.v, known.v)
                        ELSE facevector_distance(probe.v, known.v, measure) END AS distance
    FROM projected AS probe JOIN projected AS known USING (setting, run)
    WHERE (setting, run) = ($1, $2) AND probe.is_probe AND NOT known.is_probe
  ), outcomes AS (
    SELECT min(distance) FILTER (WHERE same_person) < min(distance) FILTER (WHERE NOT same_person)
             AS recognised
    FROM pairs GROUP BY id
  ), verification AS MATERIALIZED (
    SELECT face_error_rates(distance, same_person) AS rates FROM pairs
  )
  SELECT (SELECT avg(recognised::integer) FROM outcomes),
         (rates).equal_error_rate, (rates).half_total_error_rate,
         (rates).verification_at_1, (rates).verification_at_01, (rates).verification_at_001
  FROM verification
$$;

\echo 'El-Sayed and Hamed (2015): ten runs, each training on three photos a person (or all but one).'
\echo 'Percent. The last three are verification rates at those false accept rates.'
\echo 'Published: the fuzzy measure is the best, and recognises 90.6 on average.'
SELECT upper((face_model_info(model)).kind) || ', ' || setting AS subspace, measure,
       percent(avg(rank_1)) AS "rank 1", percent(avg(equal_error)) AS "equal error",
       percent(avg(half_total_error)) AS "half total error",
       percent(avg(at_1)) AS "at 1%", percent(avg(at_01)) AS "at 0.1%",
       percent(avg(at_001)) AS "at 0.01%"
FROM subspaces,
     unnest(ARRAY['euclidean', 'squared', 'cityblock', 'minkowski', 'chebyshev', 'cosine',
                  'canberra', 'mahalanobis', 'fuzzy']) WITH ORDINALITY AS measures (measure, place),
     metrics(setting, run, model, measure)
WHERE model IS NOT NULL
GROUP BY subspace, place, measure ORDER BY subspace, place;

SELECT EXISTS (SELECT FROM refusals) AS any_refused \gset
\if :any_refused
  SELECT cause AS "why some models could not be fitted" FROM refusals ORDER BY cause LIMIT 5;
\endif
