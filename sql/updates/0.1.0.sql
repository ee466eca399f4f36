\echo Use "ALTER EXTENSION face_gaussian UPDATE" to load this file. \quit

-- These gain arguments or columns.
DROP FUNCTION face_configure(regclass, float8, float8, integer, float8, boolean), face_create_gallery(text, text),
  face_enroll(regclass, text, bytea, text), face_evaluate(regclass), face_suspects(regclass, integer);
ALTER TYPE face_settings ADD ATTRIBUTE false_accept float8, ADD ATTRIBUTE min_liveness float8;
ALTER TYPE gaussian3_ball ADD ATTRIBUTE strategy smallint;
ALTER TYPE facefeature_ball ADD ATTRIBUTE strategy smallint;
ALTER TYPE facevector_ball ADD ATTRIBUTE strategy smallint;

-- GiST was slower at these than no index.
ALTER OPERATOR FAMILY facefeature_ops USING gist DROP OPERATOR 2 (facefeature), OPERATOR 3 (facefeature), OPERATOR 4 (facefeature);
ALTER OPERATOR FAMILY facevector_ops USING gist DROP OPERATOR 1 (facevector), OPERATOR 5 (facevector), OPERATOR 6 (facevector),
  OPERATOR 7 (facevector);

DROP CAST (real[] AS facevector);

\i 01_helpers.sql
\i 27_vector_arithmetic.sql
\i 30_photos.sql
\i 53_planning.sql
\i 56_grouping.sql
\i 60_galleries.sql
\i 62_identification.sql
\i 63_gallery_checks.sql
\i 64_shards.sql
\i 80_finish.sql

DROP ROUTINE face_gallery_people_exactly(regclass, text, text, integer), face_gallery_people(regclass, text, text, integer),
  face_gallery_matches(regclass, face_settings, text, text), face_gallery_distance(text), face_gallery_digest(bytea),
  face_gallery_portrait(bytea, text, float8), face_gallery_probe(bytea, text),
  face_gallery_verify_threshold(face_settings, bigint), face_gallery_identify_threshold(regclass, face_settings),
  face_gallery_size(regclass), face_gallery_store(regclass, face_settings), face_gallery_settings(regclass),
  face_gallery_threshold(text, bigint), face_gallery_method(text), face_gallery_nearest(regclass, text),
  face_gallery_parts(regclass);

\i 90_comments.sql

-- faceknn's format 1 becomes format 2. Each is built as its table's owner.
DO $$
DECLARE
  old regclass;
BEGIN
  FOR old IN
    SELECT pg_class.oid FROM pg_class JOIN pg_am ON pg_am.oid = relam JOIN pg_index ON indexrelid = pg_class.oid
    WHERE amname = 'faceknn' AND relkind = 'i' AND indisready AND NOT pg_is_other_temp_schema(relnamespace)
  LOOP
    EXECUTE format('REINDEX INDEX %s', old);
  END LOOP;
END $$;

-- Moves each gallery's settings to where only its owner can write. Its rows are not touched: that would run
-- its owner's triggers as a superuser, and look-ups find a name in either normal form.
SELECT @extschema@.face_configure(tgrelid::regclass, NULL::float8, NULL::float8, NULL::integer, NULL::float8, false, 0.01::float8, NULL::float8)
FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
WHERE tgfoid = '@extschema@.face_gallery_trigger()'::regprocedure AND tgnargs = 2 AND relpersistence <> 't';
