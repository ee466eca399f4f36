-- How often a gallery's default thresholds name a stranger, and a member.
-- Every tenth person is a stranger. The others enrol their first photo, and look up their second.
CREATE TABLE roles AS
  SELECT person, name, is_stranger, turn = 1 AND NOT is_stranger AS is_enrolled
  FROM (SELECT person, name, dense_rank() OVER (ORDER BY person) % 10 = 1 AS is_stranger,
               row_number() OVER (PARTITION BY person ORDER BY name) AS turn
        FROM photos WHERE is_photo(image)) AS numbered
  WHERE turn <= 2;
\ir describe.sql

CREATE TABLE members AS
  SELECT person, described AS photo, row_number() OVER (ORDER BY md5(person)) - 1 AS seat
  FROM described WHERE is_enrolled AND quality >= 0.3;
CREATE TABLE sizes AS
  SELECT size, count(*) / size AS galleries FROM members, unnest('{1,10,100,1000,5000}'::integer[]) AS size
  GROUP BY size HAVING count(*) >= size;
CREATE TABLE limits AS
  SELECT place, method, size, galleries, face_gallery_threshold(method, size) AS threshold FROM compared_methods, sizes;

-- The members are dealt out into as many galleries of each size as they fill.
CREATE TABLE near AS
  SELECT method, stranger.person, stranger.name, seat, distance(method, stranger, photo)
  FROM described AS stranger, members, limits
  WHERE is_stranger AND size = 1 AND distance(method, stranger, photo) <= threshold;

SELECT count(*) AS strangers FROM described WHERE is_stranger \gset
\echo 'Default thresholds, with' :strangers 'photos of strangers. In percent.'
SELECT method, size AS "people in the gallery",
       (SELECT percent(count(DISTINCT (person, name, seat / size))::float8 / :strangers / galleries)
        FROM near WHERE near.method = limits.method AND distance <= threshold AND seat / size < galleries) AS "strangers named",
       (SELECT percent(avg(coalesce(distance(method, probe, photo) <= threshold, false)::integer))
        FROM described AS probe JOIN members USING (person) WHERE NOT is_enrolled) AS "members within the threshold"
FROM limits ORDER BY place, size;
DROP FUNCTION distance;
DROP TABLE roles, described, members;
