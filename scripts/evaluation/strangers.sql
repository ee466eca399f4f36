-- How often galleries name strangers and members, with default settings.
-- Every tenth person is a stranger. The others enrol their first photo or three, and look up the next two.
CREATE TABLE roles AS
  SELECT person, name, image, dense_rank() OVER (ORDER BY md5(person)) AS seat, row_number() OVER (PARTITION BY person ORDER BY name) AS turn
  FROM photos WHERE is_photo(image);
DELETE FROM roles WHERE turn > 5;
CREATE TABLE sizes AS
  SELECT DISTINCT least(size, (SELECT max(seat) + 1 FROM roles)) AS size FROM unnest('{1,11,111,5556}'::integer[]) AS size;

-- One table holds galleries of every size, and among picks one.
CREATE FUNCTION tries(method text)
RETURNS TABLE (size bigint, photos integer, is_stranger boolean, is_right boolean, is_match boolean) LANGUAGE plpgsql AS $$
DECLARE
  gallery regclass := face_create_gallery('gallery_' || method, method);
  photo record;
BEGIN
  EXECUTE format('ALTER TABLE %s ADD seat integer, ADD turn integer', gallery);
  FOR photo IN SELECT * FROM roles WHERE seat % 10 <> 0 AND turn <= 3 LOOP
    BEGIN
      PERFORM face_enroll(gallery, photo.person, photo.image, extra => jsonb_build_object('seat', photo.seat, 'turn', photo.turn));
    EXCEPTION WHEN data_exception THEN NULL;
    END;
  END LOOP;
  FOR photo IN
    SELECT roles.*, sizes.size, enrolled, seat % 10 = 0 AS is_stranger FROM roles, sizes, unnest('{1,3}'::integer[]) AS enrolled
    WHERE CASE seat % 10 WHEN 0 THEN turn <= 2 ELSE turn - enrolled IN (1, 2) END
  LOOP
    SELECT photo.size, photo.enrolled, photo.is_stranger, false, false INTO size, photos, is_stranger, is_right, is_match;
    BEGIN
      SELECT found.person = photo.person, found.is_match INTO is_right, is_match
      FROM face_match(gallery, photo.image, 1, jsonb_build_object(
        'turn', ARRAY(SELECT generate_series(1, photos)),
        'seat', ARRAY(SELECT (photo.seat - is_stranger::integer) / size * size + generate_series(0, size - 1)))) AS found;
    EXCEPTION WHEN data_exception THEN NULL;
    END;
    RETURN NEXT;
  END LOOP;
END $$;

\echo 'Percent named. A member whose photo is refused, or has no face, counts as missed.'
SELECT method, ceil(0.9 * size) AS "people in the gallery", photos AS "photos of each",
       percent(avg((is_match IS TRUE)::integer) FILTER (WHERE is_stranger)) AS strangers,
       percent(avg(((is_match AND is_right) IS TRUE)::integer) FILTER (WHERE NOT is_stranger)) AS members
FROM compared_methods, tries(method) GROUP BY place, method, size, photos ORDER BY place, size, photos;
DROP TABLE roles, sizes;
