CREATE TYPE face_gist_key;
CREATE FUNCTION face_gist_key_in(cstring) RETURNS face_gist_key
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION face_gist_key_out(face_gist_key) RETURNS cstring
  AS 'byteaout' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
CREATE TYPE face_gist_key (INPUT = face_gist_key_in, OUTPUT = face_gist_key_out, STORAGE = plain);

CREATE FUNCTION face_gist_same(face_gist_key, face_gist_key, internal) RETURNS internal
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

DO $$
DECLARE
  keys text;
  class record;
BEGIN
  FOREACH keys IN ARRAY ARRAY['face_box', 'face_cluster'] LOOP
    EXECUTE pg_catalog.format($sql$
      CREATE FUNCTION %1$s_union(internal, internal) RETURNS face_gist_key
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
      CREATE FUNCTION %1$s_penalty(internal, internal, internal) RETURNS internal
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
      CREATE FUNCTION %1$s_picksplit(internal, internal) RETURNS internal
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
      CREATE FUNCTION %1$s_sortsupport(internal) RETURNS void
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
    $sql$, keys);
  END LOOP;

  -- The planner would take GiST for any ordering that it has, so it has only those at which it beats a scan.
  FOR class IN
    SELECT * FROM (VALUES
      ('gaussian3', 'face_box', '{<->,<^>,<~>}'::text[]),
      ('facefeature', 'face_cluster', '{<->,<%>}'),
      ('facevector', 'face_cluster', '{}')
    ) AS classes (type, keys, operators)
  LOOP
    EXECUTE pg_catalog.format($sql$
      CREATE FUNCTION %1$s_gist_consistent(internal, %1$s, smallint, oid, internal) RETURNS boolean
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
      CREATE FUNCTION %1$s_gist_distance(internal, %1$s, smallint, oid, internal) RETURNS float8
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
      CREATE FUNCTION %1$s_gist_compress(internal) RETURNS internal
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
      CREATE OPERATOR CLASS %1$s_ops DEFAULT FOR TYPE %1$s USING gist AS %3$s,
        FUNCTION 1 %1$s_gist_consistent, FUNCTION 2 %2$s_union, FUNCTION 3 %1$s_gist_compress,
        FUNCTION 5 %2$s_penalty, FUNCTION 6 %2$s_picksplit, FUNCTION 7 face_gist_same,
        FUNCTION 8 %1$s_gist_distance, FUNCTION 11 %2$s_sortsupport, STORAGE face_gist_key
    $sql$, class.type, class.keys, face_gaussian_strategies(class.type, class.operators));
  END LOOP;
END $$;

