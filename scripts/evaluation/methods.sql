-- Enrols some photos of each person, and looks the others up by each method.
CREATE TABLE roles AS
  SELECT person, name, CASE :'enrol' WHEN '' THEN name = min(name) OVER (PARTITION BY person)
                                     ELSE person || '/' || name ~ :'enrol' END AS is_enrolled
  FROM photos WHERE is_photo(image);
DELETE FROM roles WHERE NOT is_enrolled AND person || '/' || name !~ :'probes';

\ir describe.sql

CREATE TABLE method_answers AS
  SELECT place, method, probe.rank > 0.1 AS is_kept,
         probe.person IS NOT DISTINCT FROM (
           SELECT person FROM (
             SELECT person, distance(method, known, probe.photo) AS distance
             FROM described AS known WHERE is_enrolled) AS enrolled
           WHERE distance IS NOT NULL ORDER BY distance, person LIMIT 1) AS is_right
  FROM compared_methods,
       (SELECT *, described AS photo, cume_dist() OVER (ORDER BY quality, person, name) AS rank
        FROM described WHERE NOT is_enrolled) AS probe;

SELECT count(*) FILTER (WHERE is_enrolled) AS enrolled, count(*) FILTER (WHERE NOT is_enrolled) AS probes
FROM roles \gset count_
\echo 'The methods:' :count_enrolled 'photos enrolled, and' :count_probes 'probes.'
\echo 'Percent recognised. A photo in which no face is found counts as wrong.'
SELECT method, percent(avg(is_right::integer)) AS "all probes",
       percent(avg(is_right::integer) FILTER (WHERE is_kept)) AS "without the tenth of least quality"
FROM method_answers GROUP BY place, method ORDER BY place;
DROP FUNCTION distance;
DROP TABLE roles, described;
