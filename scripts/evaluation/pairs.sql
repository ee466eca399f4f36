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

-- LFW's subject is the face in the middle of its 250 pixels, which is not always the largest.
CREATE FUNCTION off_centre(box) RETURNS float8 IMMUTABLE PARALLEL SAFE RETURN center($1) <-> point(125, 125);
CREATE FUNCTION subject(image bytea, model text) RETURNS facevector IMMUTABLE PARALLEL SAFE COST 100000
  RETURN (SELECT embedding FROM face_embed_all(image, model) ORDER BY off_centre(box) LIMIT 1);
CREATE FUNCTION subject(image bytea, OUT quality float8, OUT colour facefeature, OUT texture facefeature)
IMMUTABLE PARALLEL SAFE COST 100000
BEGIN ATOMIC
  SELECT quality, feature, face_extract_at(image, landmarks, 'texture')
  FROM face_detect(image) ORDER BY off_centre(box) LIMIT 1;
END;

CREATE TABLE subjects AS
  SELECT fold, person, name, face.*, subject(image, 'mesh') AS mesh,
         CASE WHEN :'has_resnet' THEN subject(image, 'resnet') END AS resnet
  FROM photos JOIN paired USING (person, name), subject(image) AS face;
CREATE TABLE unpaired AS
  SELECT person, name, subject(image, 'mesh') AS mesh FROM photos WHERE person NOT IN (SELECT person FROM paired);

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
                  (3, 'gaussian', a.gaussian <=> b.gaussian), (4, 'resnet', a.resnet <-> b.resnet)
          ) AS methods (place, method, distance)
  WHERE method <> 'resnet' OR :'has_resnet';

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
