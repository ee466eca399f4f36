DO $$
DECLARE
  type text;
BEGIN
  FOREACH type IN ARRAY '{facefeature,facevector}'::text[] LOOP
    EXECUTE pg_catalog.format($sql$
      CREATE FUNCTION face_cluster(feature %1$s, radius float8, min_faces integer DEFAULT 2) RETURNS integer
        AS 'MODULE_PATHNAME', '%1$s_cluster' LANGUAGE c WINDOW IMMUTABLE PARALLEL SAFE COST 10000;
      COMMENT ON FUNCTION face_cluster(%1$s, float8, integer) IS
        'numbers the groups that steps of at most the radius connect; NULL for a loner';

      CREATE FUNCTION face_map(feature %1$s) RETURNS point
        AS 'MODULE_PATHNAME', '%1$s_map' LANGUAGE c WINDOW IMMUTABLE PARALLEL SAFE COST 10000;
      COMMENT ON FUNCTION face_map(%1$s) IS 'a place in the plane, by classical scaling'
    $sql$, type);
  END LOOP;
END $$;

