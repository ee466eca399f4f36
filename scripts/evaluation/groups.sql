-- How well face_group finds the people, at once and in ten batches, and face_suspects planted errors.
CREATE TABLE grouped AS
SELECT row_number() OVER (ORDER BY md5(person || name)) AS place, person, v, NULL::bigint AS found
FROM (SELECT person, name, face_try_embed(image, (SELECT name FROM face_models() WHERE is_default)) AS v FROM photos OFFSET 0) AS faces
WHERE v IS NOT NULL;

CREATE PROCEDURE group_tenths(tenths integer) LANGUAGE sql AS $$
  UPDATE grouped SET found = new.found
  FROM (SELECT place, face_group(v, found) OVER () AS found FROM grouped WHERE place % 10 < tenths) AS new WHERE new.place = grouped.place
$$;
CREATE VIEW bcubed AS
SELECT round(avg(both_ / in_group), 4) AS precision, round(avg(both_ / of_person), 4) AS recall
FROM (SELECT count(*) OVER (PARTITION BY person, coalesce(found, -place))::numeric AS both_,
             count(*) OVER (PARTITION BY coalesce(found, -place)) AS in_group, count(*) OVER (PARTITION BY person) AS of_person
      FROM grouped) AS counts;

CALL group_tenths(10);
SELECT 'at once' AS grouped, * FROM bcubed;
UPDATE grouped SET found = NULL;
SELECT format('CALL group_tenths(%s)', tenths) FROM generate_series(1, 10) AS tenths \gexec
SELECT 'in ten batches' AS grouped, * FROM bcubed;

-- Of each five people who have four photos or more, the first gives one to the second, the third is a stranger whose one
-- photo goes to the fourth, and the fifth has a third of theirs under another name.
CREATE TABLE roles AS
SELECT person, (row_number() OVER turns - 1) % 5 AS role, lead(person) OVER turns AS next
FROM grouped GROUP BY person HAVING count(*) >= 4 WINDOW turns AS (ORDER BY md5(person));
SELECT face_create_gallery('planted') \gset
INSERT INTO planted (person, source, feature)
SELECT CASE error WHEN 'duplicate_person' THEN person || ' again' WHEN 'none' THEN person ELSE next END, error, v
FROM (SELECT *, row_number() OVER (PARTITION BY person ORDER BY place) AS turn FROM grouped LEFT JOIN roles USING (person)) AS photos,
     LATERAL (SELECT CASE WHEN role = 0 AND turn = 1 AND next IS NOT NULL THEN 'other_person'
                          WHEN role = 2 AND turn = 1 AND next IS NOT NULL THEN 'outlier'
                          WHEN role = 4 AND turn % 3 = 0 THEN 'duplicate_person' ELSE 'none' END) AS kind (error)
WHERE role IS DISTINCT FROM 2 OR error = 'outlier';
VACUUM ANALYZE planted;
SELECT planted.source AS error, count(*) AS photos, count(reason) AS listed, count(*) FILTER (WHERE reason = planted.source) AS with_that_reason
FROM planted LEFT JOIN face_suspects('planted') USING (id) GROUP BY 1 ORDER BY 1;
