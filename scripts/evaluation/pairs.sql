-- LFW's protocol: ten folds of pairs, each judged by the threshold that suits the other nine best.
CREATE TABLE lines (number serial, line text);
\copy lines (line) FROM PROGRAM 'tail -n +2 -- "$PAIRS"' (DELIMITER '|')

CREATE TABLE pairs AS
  SELECT ntile(10) OVER (ORDER BY number) AS fold, word[1] = other AS is_same,
         word[1] AS person, format('%s_%s.jpg', word[1], lpad(word[2], 4, '0')) AS name,
         other, format('%s_%s.jpg', other, lpad(word[cardinality(word)], 4, '0')) AS other_name
  FROM lines, regexp_split_to_array(trim(line), '\s+') AS word,
       LATERAL (SELECT word[CASE cardinality(word) WHEN 3 THEN 1 ELSE 3 END]) AS names (other);
CREATE TABLE paired AS SELECT fold, person, name FROM pairs UNION SELECT fold, other, other_name FROM pairs;
ANALYZE paired;

CREATE TABLE subjects AS
  SELECT fold, person, name, quality(image), face_try_extract(image) AS colour, face_try_extract(image, 'texture') AS texture,
         face_try_embed(image, 'mesh') AS mesh, CASE WHEN :'has_resnet' THEN face_try_embed(image, 'resnet') END AS resnet,
         CASE WHEN :'has_mbf' THEN face_try_embed(image, 'mbf') END AS mbf
  FROM photos JOIN paired USING (person, name);
CREATE TABLE unpaired AS
  SELECT person, name, face_try_embed(image, 'mesh') AS mesh FROM photos WHERE person NOT IN (SELECT person FROM paired);

-- The shipped model has seen LFW, so each half of the folds gets one that has not seen its people.
CREATE VIEW not_in_first AS TABLE unpaired UNION ALL SELECT person, name, mesh FROM subjects
  WHERE person NOT IN (SELECT person FROM paired WHERE fold <= 5);
CREATE VIEW not_in_second AS TABLE unpaired UNION ALL SELECT person, name, mesh FROM subjects
  WHERE person NOT IN (SELECT person FROM paired WHERE fold > 5);
CREATE TABLE halves (is_first, model) AS
  VALUES (true, fit_gaussian('not_in_first')), (false, fit_gaussian('not_in_second'));
CREATE TABLE described AS
  SELECT subjects.*, (face_project(model, mesh)::real[])[1:128]::facevector AS gaussian
  FROM subjects JOIN halves ON is_first = (fold <= 5);

CREATE TABLE distances AS
  SELECT place, method, pairs.fold, is_same, distance,
         cume_dist() OVER (PARTITION BY method ORDER BY least(coalesce(a.quality, 0), coalesce(b.quality, 0))) > 0.1 AS is_kept
  FROM pairs LEFT JOIN described AS a USING (fold, person, name)
  LEFT JOIN described AS b ON (b.fold, b.person, b.name) = (pairs.fold, other, other_name),
  LATERAL (VALUES (1, 'colour', a.colour <-> b.colour), (2, 'texture', a.texture <-> b.texture),
                  (3, 'gaussian', a.gaussian <=> b.gaussian), (4, 'resnet', a.resnet <-> b.resnet), (5, 'mbf', a.mbf <-> b.mbf)
          ) AS methods (place, method, distance)
  WHERE method IN (SELECT method FROM compared_methods);

CREATE TABLE thresholds AS
  SELECT method, fold, (
    SELECT distance FROM distances WHERE method = judged.method AND fold <> judged.fold AND distance IS NOT NULL
    ORDER BY sum(2 * is_same::integer - 1) OVER (ORDER BY distance) DESC, distance LIMIT 1) AS threshold
  FROM distances AS judged GROUP BY method, fold;

\echo 'Percent of pairs judged rightly. A pair with a photo in which no face is found counts as wrong.'
SELECT method, percent(avg(is_right)) AS "all pairs",
       percent(avg(is_right) FILTER (WHERE is_kept)) AS "without the tenth of least quality"
FROM distances JOIN thresholds USING (method, fold),
     coalesce(((distance <= threshold) = is_same)::integer, 0) AS is_right
GROUP BY place, method ORDER BY place;
