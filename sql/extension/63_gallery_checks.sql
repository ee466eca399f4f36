CREATE FUNCTION face_gallery_operator(gallery regclass) RETURNS text AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION face_gallery_operator IS 'internal: the SQL for a gallery''s distance operator';

CREATE FUNCTION face_gallery_radius(gallery regclass) RETURNS float8 AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION face_gallery_radius IS 'internal: how near two people''s photos must be to be suspect, if that is known';

CREATE FUNCTION face_gallery_missed(gallery regclass) RETURNS float8 AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_gallery_missed IS 'internal: the share of members'' photos that would not be named';

CREATE FUNCTION face_gallery_sample(gallery regclass) RETURNS text AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION face_gallery_sample IS 'internal: the SQL for a sample of a gallery';

CREATE FUNCTION face_neighbours(gallery regclass, photos integer DEFAULT 2000, ids bigint[] DEFAULT NULL)
RETURNS TABLE (id bigint, person text, source text, own_distance float8, other_person text, other_distance float8)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET face_gaussian.recall = 1 SET jit = off AS $$
BEGIN
  RETURN QUERY EXECUTE format(
    'SELECT probe.id::bigint, probe.person::text, probe.source::text,
            (SELECT min(feature %3$s probe.feature) FROM %1$s WHERE person = probe.person AND id <> probe.id), other.*
     FROM (%2$s) AS probe LEFT JOIN LATERAL (
       SELECT person::text, feature %3$s probe.feature FROM %1$s WHERE person <> probe.person ORDER BY 2 LIMIT 1
     ) AS other ON true
     WHERE $2 IS NULL OR probe.id = ANY ($2)',
    gallery, @extschema@.face_gallery_sample(gallery), @extschema@.face_gallery_operator(gallery)) USING photos, ids;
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
  OUT verification_at_001 float8, OUT threshold_at_001 float8, OUT members_missed float8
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
  members_missed := @extschema@.face_gallery_missed(gallery);
END $$;
COMMENT ON FUNCTION face_evaluate IS 'leave-one-out rank-1, the error rates of pairs, and the share of members that the settings miss';

CREATE FUNCTION face_calibrate(gallery regclass, false_accept float8 DEFAULT NULL) RETURNS float8
AS 'MODULE_PATHNAME' LANGUAGE c SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off;
COMMENT ON FUNCTION face_calibrate IS 'fits identification and verification to a gallery''s own people';

CREATE FUNCTION face_suspects(gallery regclass, photos integer DEFAULT 20000)
RETURNS TABLE (id bigint, person text, source text, own_distance float8, other_person text, other_distance float8)
LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
  threshold float8 := @extschema@.face_gallery_radius(gallery);
  is_small boolean;
  ids bigint[];
BEGIN
  -- A suspect shares a cluster with someone else. Clustering rules a pair out ten times as fast as a search does,
  -- but takes the whole gallery, and goes by <->.
  EXECUTE format('SELECT NOT EXISTS (SELECT FROM %s OFFSET 4 * $1::bigint)', gallery) INTO is_small USING photos;
  IF is_small AND threshold IS NOT NULL AND @extschema@.face_gallery_operator(gallery) LIKE '%<->)' THEN
    EXECUTE format(
      'SELECT ARRAY(SELECT unnest(array_agg(id))
                    FROM (SELECT id, person, @extschema@.face_cluster(feature, $1, 2) OVER () AS cluster FROM %s) AS photos
                    WHERE cluster IS NOT NULL GROUP BY cluster HAVING min(person) <> max(person))', gallery)
      INTO ids USING threshold;
  END IF;
  RETURN QUERY
    SELECT * FROM @extschema@.face_neighbours(gallery, photos, ids) AS photo
    WHERE coalesce(photo.other_distance <= threshold, photo.own_distance IS NOT NULL)
      AND 1.25 * photo.other_distance < coalesce(photo.own_distance, 'infinity')
    ORDER BY photo.own_distance - photo.other_distance DESC NULLS LAST, photo.other_distance, photo.id;
END $$;
COMMENT ON FUNCTION face_suspects IS 'photos that are clearly nearer to someone else, the likeliest mislabelled first';

