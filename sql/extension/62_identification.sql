-- These shun sequential scans, which a table that was never analysed seems to favour.

CREATE FUNCTION face_identify(gallery regclass, image bytea, k integer DEFAULT 1)
RETURNS TABLE (person text, distance float8) AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT COST 200000 ROWS 1
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_identify IS 'the k nearest people, or none if none is a match';

CREATE FUNCTION face_identify_all(gallery regclass, image bytea, among jsonb DEFAULT NULL)
RETURNS TABLE (box box, person text, id bigint, distance float8, false_match float8)
AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 1000000 ROWS 2
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_identify_all IS 'every face in a photo, with its person or NULL';

CREATE FUNCTION face_match(gallery regclass, image bytea, k integer DEFAULT 1, among jsonb DEFAULT NULL)
RETURNS TABLE (person text, id bigint, distance float8, false_match float8, is_match boolean)
AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 200000 ROWS 1
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_match IS 'the k nearest people, each with the chance that a stranger does as well';

CREATE FUNCTION face_match_vector(gallery regclass, embedding facevector, k integer DEFAULT 1, among jsonb DEFAULT NULL)
RETURNS TABLE (person text, id bigint, distance float8, false_match float8, is_match boolean)
AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 20000 ROWS 1
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_match_vector IS 'face_match, for a vector';

CREATE FUNCTION face_verify(gallery regclass, person text, image bytea) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 200000
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_verify IS 'whether a photo shows this person';

CREATE FUNCTION face_login(gallery regclass, person text, image bytea) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c COST 200000
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_login IS 'proves an identity for one gallery, until the transaction ends';

-- The identity is in the leader's memory, where no worker could see it.
CREATE FUNCTION face_current_person(gallery regclass) RETURNS text
  AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL RESTRICTED;
COMMENT ON FUNCTION face_current_person IS 'who has logged in to this gallery in this transaction, or NULL';

CREATE FUNCTION face_nearest(gallery regclass, probe anyelement, k integer DEFAULT 10)
RETURNS TABLE (id bigint, person text, distance float8)
AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT ROWS 10 SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION face_nearest(regclass, anyelement, integer) IS 'the k nearest rows of a gallery, on all of its shards at once';

-- Drivers send parameters with no type, which PostgreSQL then takes for text.
CREATE FUNCTION face_nearest(gallery regclass, probe text, k integer DEFAULT 10)
RETURNS TABLE (id bigint, person text, distance float8)
AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT ROWS 10 SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION face_nearest(regclass, text, integer) IS 'face_nearest, for a probe''s text';

CREATE FUNCTION face_nearest_all(gallery regclass, probes facevector[], k integer DEFAULT 10)
RETURNS TABLE (probe integer, id bigint, person text, distance float8)
AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT ROWS 100 SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION face_nearest_all IS 'face_nearest for each probe, numbered from 1, in few passes over the index';
