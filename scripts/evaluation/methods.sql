-- Enrols some photos of each person, and looks the others up by each of the four methods.
CREATE FUNCTION is_photo(image bytea) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RETURN image_feature(image) IS NOT NULL;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
  RETURN false;
END $$;

CREATE TABLE roles AS
  SELECT person, name, CASE :'enrol' WHEN '' THEN name = min(name) OVER (PARTITION BY person)
                                     ELSE person || '/' || name ~ :'enrol' END AS is_enrolled
  FROM photos WHERE is_photo(image);
DELETE FROM roles WHERE NOT is_enrolled AND person || '/' || name !~ :'probes';

CREATE FUNCTION quality(image bytea) RETURNS float8 IMMUTABLE PARALLEL SAFE COST 100000
  RETURN (SELECT quality FROM face_detect(image) LIMIT 1);
CREATE TABLE described AS
  SELECT person, name, is_enrolled, face_try_extract(image) AS colour, face_try_extract(image, 'texture') AS texture,
         face_try_embed(image, 'gaussian') AS gaussian,
         CASE WHEN :'has_resnet' THEN face_try_embed(image, 'resnet') END AS resnet,
         coalesce(quality(image), 0) AS quality
  FROM photos JOIN roles USING (person, name);

CREATE TABLE method_answers AS
  SELECT place, method, probe.rank > 0.1 AS is_kept,
         probe.person IS NOT DISTINCT FROM (
           SELECT person FROM (
             SELECT person, CASE method WHEN 'colour' THEN colour <-> probe.colour
                                        WHEN 'texture' THEN texture <-> probe.texture
                                        WHEN 'gaussian' THEN gaussian <-> probe.gaussian
                                        ELSE resnet <-> probe.resnet END AS distance
             FROM described WHERE is_enrolled) AS enrolled
           WHERE distance IS NOT NULL ORDER BY distance, person LIMIT 1) AS is_right
  FROM unnest('{colour,texture,gaussian,resnet}'::text[]) WITH ORDINALITY AS methods (method, place),
       (SELECT *, cume_dist() OVER (ORDER BY quality, person, name) AS rank
        FROM described WHERE NOT is_enrolled) AS probe
  WHERE method <> 'resnet' OR :'has_resnet';

SELECT count(*) FILTER (WHERE is_enrolled) AS enrolled, count(*) FILTER (WHERE NOT is_enrolled) AS probes
FROM roles \gset count_
\echo 'The four methods:' :count_enrolled 'photos enrolled, and' :count_probes 'probes.'
\echo 'Percent recognised. A photo in which no face is found counts as wrong.'
SELECT method, percent(avg(is_right::integer)) AS "all probes",
       percent(avg(is_right::integer) FILTER (WHERE is_kept)) AS "without the tenth of least quality"
FROM method_answers GROUP BY place, method ORDER BY place;
