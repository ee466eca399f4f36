\echo Use "CREATE EXTENSION face_gaussian_pgvector" to load this file. \quit

DO $$
BEGIN
  IF pg_catalog.to_regtype('halfvec') IS NULL THEN
    RAISE feature_not_supported USING MESSAGE = 'face_gaussian_pgvector needs pgvector 0.7 or later';
  END IF;
END $$;

\i 01_helpers.sql
CREATE FUNCTION facevector_from_vector(vector) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_from_halfvec(halfvec) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_to_vector(facevector) RETURNS vector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION facevector_to_halfvec(facevector) RETURNS halfvec IMMUTABLE STRICT PARALLEL SAFE
  RETURN facevector_to_vector($1)::halfvec;

-- These lose nothing, so a column can go to any function that takes a facevector.
CREATE CAST (vector AS facevector) WITH FUNCTION facevector_from_vector AS IMPLICIT;
CREATE CAST (halfvec AS facevector) WITH FUNCTION facevector_from_halfvec AS IMPLICIT;
CREATE CAST (facevector AS vector) WITH FUNCTION facevector_to_vector AS ASSIGNMENT;
CREATE CAST (facevector AS halfvec) WITH FUNCTION facevector_to_halfvec AS ASSIGNMENT;

DO $$
DECLARE
  type text;
  distance text;
BEGIN
  FOREACH type IN ARRAY '{vector,halfvec}'::text[] LOOP
    CALL face_gaussian_create_within(type, 1);
    CALL face_gaussian_create_faceknn(type, '{<->,<=>,<#>,<+>}'::text[]);
    -- So that a statement for HNSW needs only another method.
    FOREACH distance IN ARRAY '{l2,cosine,ip,l1}'::text[] LOOP
      EXECUTE pg_catalog.format($sql$
        CREATE OPERATOR CLASS %1$s_%2$s_ops FOR TYPE %1$s USING faceknn FAMILY %1$s_ops AS STORAGE %1$s;
        COMMENT ON OPERATOR CLASS %1$s_%2$s_ops USING faceknn IS 'another name for the default class'
      $sql$, type, distance);
    END LOOP;
  END LOOP;
END $$;

\i 80_finish.sql
\i 90_comments.sql

-- Names were looked up in the extension's own schema first, where others may be able to create.
DO $$
DECLARE
  stranger text;
BEGIN
  WITH members AS (
    SELECT classid, objid, extname FROM pg_depend JOIN pg_extension ON pg_extension.oid = refobjid WHERE deptype = 'e'
  ), ours AS (
    SELECT classid, objid FROM members WHERE extname = 'face_gaussian_pgvector'
  ), parts AS (
    TABLE ours UNION
    SELECT part.classid, part.objid FROM pg_depend AS part JOIN ours ON (refclassid, refobjid) = (ours.classid, ours.objid)
  )
  SELECT pg_describe_object(refclassid, refobjid, 0) INTO stranger FROM parts JOIN pg_depend USING (classid, objid)
  WHERE refclassid = ANY ('{pg_type,pg_proc,pg_operator}'::regclass[]) AND (refclassid, refobjid) NOT IN (SELECT classid, objid FROM members);
  IF stranger IS NOT NULL THEN
    RAISE duplicate_object USING MESSAGE = format('%s stands in the way of the one that an extension has', stranger);
  END IF;
END $$;
