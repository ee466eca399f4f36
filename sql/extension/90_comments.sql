-- Describes the objects that only serve others, from what they serve. Any other is left with no comment.
SET LOCAL search_path = pg_catalog, pg_temp;
DO $$
DECLARE
  object record;
BEGIN
  FOR object IN
    SELECT described.type, described.identity, CASE described.type
      WHEN 'cast' THEN 'converts ' || replace(trim(described.identity, '()'), ' AS ', ' to ')
      WHEN 'operator' THEN CASE WHEN described.identity ~ '_ball' THEN 'face_within, as an index condition'
                                WHEN described.identity ~ '\.(=|<>|[<>]=?)\(' THEN 'equality, or an order with no other meaning' END
      WHEN 'operator class' THEN 'the default class for this type and access method'
      WHEN 'operator family' THEN 'the family of the class of this name'
      WHEN 'type' THEN CASE WHEN described.identity ~ '_ball' THEN 'internal: the centre and radius of face_within'
                            WHEN described.identity ~ '_gist_key' THEN 'internal: a key in a GiST index' END
      ELSE 'internal: serves ' || (
        SELECT min(pg_describe_object(served.classid, served.objid, 0)) FROM pg_depend AS served
        WHERE (served.refclassid, served.refobjid) = (member.classid, member.objid))
    END AS comment
    FROM pg_depend AS member JOIN pg_extension ON pg_extension.oid = refobjid, pg_identify_object(classid, objid, 0) AS described
    WHERE extname IN ('face_gaussian', 'face_gaussian_pgvector') AND deptype = 'e' AND described.identity !~ '\[\]$'
      AND obj_description(objid, classid::regclass::name) IS NULL
  LOOP
    EXECUTE format('COMMENT ON %s %s IS %L', object.type, object.identity, object.comment);
  END LOOP;
END $$;
