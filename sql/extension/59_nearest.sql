-- A table and those that inherit from it, which may be shards on other servers.
CREATE FUNCTION face_gallery_parts(gallery regclass) RETURNS SETOF pg_catalog.pg_class
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  RETURN QUERY
    WITH RECURSIVE parts (part) AS (SELECT gallery::oid UNION SELECT inhrelid FROM pg_inherits JOIN parts ON inhparent = part)
    SELECT * FROM pg_class WHERE oid = ANY (ARRAY(TABLE parts)) ORDER BY oid;
END $$;
COMMENT ON FUNCTION face_gallery_parts IS 'internal: a table and its shards';

-- postgres_fdw sends a LIMIT only to a table that is named by itself. And under an ORDER BY the shards would
-- be asked in turn, which MATERIALIZED prevents.
CREATE FUNCTION face_gallery_nearest(gallery regclass, distance text) RETURNS text
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  branch CONSTANT text := '(SELECT id, person, %s AS distance FROM %s ORDER BY 3 LIMIT $2)';
  parts record;
BEGIN
  SELECT bool_or(relkind = 'f') AS is_sharded,
         string_agg(format(branch, distance, 'ONLY ' || oid::regclass), ' UNION ALL ') AS branches
  INTO parts FROM @extschema@.face_gallery_parts(gallery);
  RETURN CASE WHEN parts.is_sharded
    THEN format('(WITH found AS MATERIALIZED (%s) SELECT * FROM found ORDER BY distance LIMIT $2)', parts.branches)
    ELSE format(branch, distance, gallery) END;
END $$;
COMMENT ON FUNCTION face_gallery_nearest IS 'internal: the SQL for the $2 nearest rows of a table and its shards';

CREATE FUNCTION face_nearest(gallery regclass, probe anyelement, k integer DEFAULT 10)
RETURNS TABLE (id bigint, person text, distance float8)
LANGUAGE plpgsql STABLE STRICT ROWS 10 SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  RETURN QUERY EXECUTE format('SELECT id::bigint, person::text, distance FROM %s AS nearest ORDER BY distance + 0, 1',
    @extschema@.face_gallery_nearest(gallery, 'feature OPERATOR(@extschema@.<->) $1'::text)) USING probe, k;
END $$;
COMMENT ON FUNCTION face_nearest IS 'the k nearest rows of a gallery, on all of its shards at once';

