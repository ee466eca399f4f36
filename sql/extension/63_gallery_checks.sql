CREATE FUNCTION face_gallery_operator(gallery regclass) RETURNS text AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION face_gallery_operator IS 'internal: the SQL for a gallery''s distance operator';

CREATE FUNCTION face_gallery_radius(gallery regclass) RETURNS float8 AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION face_gallery_radius IS 'internal: how near two people''s photos must be to be suspect, if that is known';

CREATE FUNCTION face_gallery_mistakes(gallery regclass, OUT members_missed float8, OUT strangers_named float8)
AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_gallery_mistakes IS 'internal: the shares of members and strangers that the settings get wrong';

CREATE FUNCTION face_gallery_sample(gallery regclass) RETURNS text AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION face_gallery_sample IS 'internal: the SQL for a sample of a gallery';

CREATE FUNCTION face_gallery_other(gallery regclass, probe anyelement, own text) RETURNS TABLE (id bigint, person text, distance float8)
AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT ROWS 1 SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION face_gallery_other IS 'internal: the nearest row of another person';

CREATE FUNCTION face_neighbours(gallery regclass, photos integer DEFAULT 2000, ids bigint[] DEFAULT NULL)
RETURNS TABLE (id bigint, person text, source text, own_distance float8, other_person text, other_distance float8)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET face_gaussian.recall = 1 SET jit = off AS $$
BEGIN
  -- OFFSET keeps min from becoming an ORDER BY, which would be sent to shards with its probe.
  RETURN QUERY EXECUTE format(
    'SELECT probe.id::bigint, probe.person::text, probe.source::text,
            (SELECT min(distance) FROM (SELECT feature %3$s probe.feature FROM %1$s WHERE person = probe.person AND id <> probe.id OFFSET 0) AS own (distance)),
            other.person, other.distance
     FROM (%2$s) AS probe LEFT JOIN @extschema@.face_gallery_other($3, probe.feature, probe.person::text) AS other ON true
     WHERE $2 IS NULL OR probe.id = ANY ($2)',
    gallery, @extschema@.face_gallery_sample(gallery), @extschema@.face_gallery_operator(gallery)) USING photos, ids, gallery;
END $$;
COMMENT ON FUNCTION face_neighbours IS 'for a sample of photos, the nearest of the same person and of another';

CREATE FUNCTION face_pairs(gallery regclass, photos integer DEFAULT 1000)
RETURNS TABLE (distance float8, same_person boolean)
LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
  -- A sample of a large gallery seldom holds a person twice, so those pairs reach outside it.
  RETURN QUERY EXECUTE format(
    'WITH sample AS (%2$s)
     SELECT a.feature %3$s b.feature, false FROM sample AS a JOIN sample AS b ON a.person < b.person
     UNION ALL
     SELECT a.feature %3$s b.feature, true FROM sample AS a, LATERAL (
       SELECT feature FROM %1$s WHERE person = a.person AND id > a.id ORDER BY id LIMIT $1) AS b',
    gallery, @extschema@.face_gallery_sample(gallery), @extschema@.face_gallery_operator(gallery)) USING photos;
END $$;
COMMENT ON FUNCTION face_pairs IS 'the distances of a sample of pairs of photos';

CREATE FUNCTION face_evaluate(
  gallery regclass, OUT probes bigint, OUT rank_1 float8,
  OUT equal_error_rate float8, OUT half_total_error_rate float8,
  OUT verification_at_1 float8, OUT threshold_at_1 float8, OUT verification_at_01 float8, OUT threshold_at_01 float8,
  OUT verification_at_001 float8, OUT threshold_at_001 float8, OUT members_missed float8,
  OUT strangers_named float8
) LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  SELECT count(*), avg((own_distance < other_distance)::integer) INTO probes, rank_1
  FROM @extschema@.face_neighbours(gallery, 2000, NULL::bigint[]) WHERE own_distance IS NOT NULL AND other_distance IS NOT NULL;
  IF probes = 0 THEN
    RAISE data_exception USING MESSAGE = format('too little data to evaluate gallery %s', gallery),
      HINT = 'It needs two people, and two photos of one of them.';
  END IF;
  SELECT (@extschema@.face_error_rates(distance, same_person)).*
  INTO equal_error_rate, half_total_error_rate, verification_at_1, threshold_at_1,
       verification_at_01, threshold_at_01, verification_at_001, threshold_at_001
  FROM @extschema@.face_pairs(gallery, 1000);
  SELECT * INTO members_missed, strangers_named FROM @extschema@.face_gallery_mistakes(gallery);
END $$;
COMMENT ON FUNCTION face_evaluate IS 'leave-one-out rank-1, the error rates of pairs, and the shares that the settings get wrong';

CREATE FUNCTION face_calibrate(gallery regclass, false_accept float8 DEFAULT NULL) RETURNS float8
AS 'MODULE_PATHNAME' LANGUAGE c SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_calibrate IS 'fits identification and verification to a gallery''s own people';

-- Photos are grouped with no regard to their names. A person's home is the group that has most of theirs, and
-- a photo is suspect if it lies elsewhere, or if that home is more someone else's.
CREATE FUNCTION face_suspects(gallery regclass, photos integer DEFAULT 20000)
RETURNS TABLE (id bigint, person text, source text, own_distance float8, other_person text, other_distance float8, reason text)
LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
  has_vectors boolean := (SELECT atttypid = '@extschema@.facevector'::regtype FROM pg_attribute WHERE attrelid = gallery AND attname = 'feature');
  ids bigint[];
  reasons text[];
BEGIN
  EXECUTE format($sql$
    WITH grouped AS (
      SELECT id::bigint, person, coalesce(%2$s OVER (), -row_number() OVER ()) AS cluster FROM %1$s WHERE feature IS NOT NULL
    ), shares AS (
      SELECT person, cluster, count(*) AS size, min(id) AS first, sum(count(*)) OVER (PARTITION BY cluster) - count(*) AS others
      FROM grouped GROUP BY 1, 2
    ), homes AS (
      SELECT DISTINCT ON (person) * FROM shares ORDER BY person, size DESC, others, first
    ), owners AS (
      SELECT DISTINCT ON (cluster) * FROM homes ORDER BY cluster, size DESC, first
    ), judged AS (
      SELECT id, grouped.person, home.size, grouped.cluster = home.cluster AS is_home,
             owner.person <> grouped.person AS is_anothers
      FROM grouped JOIN homes AS home USING (person) LEFT JOIN owners AS owner ON owner.cluster = grouped.cluster
    ), doubted AS (
      SELECT id, CASE WHEN is_anothers AND is_home THEN 'duplicate_person'
                      WHEN is_anothers THEN 'other_person'
                      WHEN $2 AND (NOT is_home OR size = 1 AND count(*) FILTER (WHERE is_anothers IS NOT TRUE) OVER (PARTITION BY person) > 1)
                      THEN 'outlier' END AS reason
      FROM judged
    )
    SELECT coalesce(array_agg(id), '{}'), array_agg(reason)
    FROM (SELECT * FROM doubted WHERE reason IS NOT NULL ORDER BY reason = 'outlier', hashint8(id) LIMIT $3) AS chosen$sql$,
    gallery, CASE WHEN has_vectors THEN '@extschema@.face_group(feature, NULL::bigint)' ELSE '@extschema@.face_cluster(feature, $1, 2)' END)
  INTO ids, reasons USING @extschema@.face_gallery_radius(gallery), has_vectors, photos;
  -- A hard photo may join no group, and yet be nearer to its own person than to anyone else.
  RETURN QUERY
    SELECT photo.*, doubt.reason
    FROM @extschema@.face_neighbours(gallery, 2147483647, ids) AS photo JOIN unnest(ids, reasons) AS doubt (id, reason) USING (id)
    WHERE doubt.reason = 'duplicate_person' OR photo.own_distance > coalesce(photo.other_distance, 0)
    ORDER BY array_position('{other_person,duplicate_person,outlier}', doubt.reason),
             photo.own_distance - photo.other_distance DESC NULLS LAST, photo.other_distance, photo.id;
END $$;
COMMENT ON FUNCTION face_suspects IS 'photos that seem to be under the wrong name, each with the reason';
