-- The SQL for at most $1 of a gallery's rows, chosen by a hash so that every run agrees.
CREATE FUNCTION face_gallery_sample(gallery regclass) RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN pg_catalog.format('SELECT id, person, source, feature FROM %s ORDER BY hashint8(id), id LIMIT $1', gallery);
COMMENT ON FUNCTION face_gallery_sample IS 'internal: the SQL for a sample of a gallery';

CREATE FUNCTION face_neighbours(gallery regclass, photos integer DEFAULT 2000, ids bigint[] DEFAULT NULL)
RETURNS TABLE (id bigint, person text, source text, own_distance float8, other_person text, other_distance float8)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET face_gaussian.recall = 1 SET jit = off AS $$
BEGIN
  PERFORM @extschema@.face_gallery_settings(gallery);
  RETURN QUERY EXECUTE format(
    'SELECT probe.id, probe.person, probe.source,
            (SELECT min(feature %3$s probe.feature) FROM %1$s WHERE person = probe.person AND id <> probe.id), other.*
     FROM (%2$s) AS probe LEFT JOIN LATERAL (
       SELECT person, feature %3$s probe.feature FROM %1$s WHERE person <> probe.person ORDER BY 2 LIMIT 1
     ) AS other ON true
     WHERE $2 IS NULL OR probe.id = ANY ($2)',
    gallery, @extschema@.face_gallery_sample(gallery), 'OPERATOR(@extschema@.<->)') USING photos, ids;
END $$;
COMMENT ON FUNCTION face_neighbours IS 'for a sample of photos, the nearest of the same person and of another';

CREATE FUNCTION face_pairs(gallery regclass, photos integer DEFAULT 1000)
RETURNS TABLE (distance float8, same_person boolean)
LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
  PERFORM @extschema@.face_gallery_settings(gallery);
  -- A sample of a large gallery seldom holds a person twice, so those pairs reach outside it.
  RETURN QUERY EXECUTE format(
    'WITH sample AS (%2$s)
     SELECT a.feature %3$s b.feature, false FROM sample AS a JOIN sample AS b ON a.person < b.person
     UNION ALL
     SELECT a.feature %3$s b.feature, true FROM sample AS a, LATERAL (
       SELECT feature FROM %1$s WHERE person = a.person AND id > a.id ORDER BY id LIMIT $1) AS b',
    gallery, @extschema@.face_gallery_sample(gallery), 'OPERATOR(@extschema@.<->)') USING photos;
END $$;
COMMENT ON FUNCTION face_pairs IS 'the distances of a sample of pairs of photos';

CREATE FUNCTION face_evaluate(
  gallery regclass, OUT probes bigint, OUT rank_1 float8,
  OUT equal_error_rate float8, OUT half_total_error_rate float8,
  OUT verification_at_1 float8, OUT threshold_at_1 float8, OUT verification_at_01 float8, OUT threshold_at_01 float8,
  OUT verification_at_001 float8, OUT threshold_at_001 float8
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
END $$;
COMMENT ON FUNCTION face_evaluate IS 'leave-one-out rank-1, and the error rates of pairs';

-- Each photo stands in for a stranger, by its distance from the nearest other person. A new stranger
-- comes nearer than the r-th of n such distances with a chance of r/(n + 1).
CREATE FUNCTION face_calibrate(gallery regclass, false_accept float8 DEFAULT 0.01) RETURNS float8
LANGUAGE plpgsql STRICT SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  settings @extschema@.face_settings;
  strangers record;
  rank integer;
  threshold float8;
BEGIN
  IF NOT (false_accept >= 1e-6 AND false_accept < 1) THEN
    RAISE invalid_parameter_value USING MESSAGE = 'false_accept must be at least 0.000001, and below 1';
  END IF;
  SELECT count(*) AS photos, count(DISTINCT person) AS people, array_agg(other_distance ORDER BY other_distance) AS distances
  INTO strangers FROM @extschema@.face_neighbours(gallery, greatest(2000, 10 / false_accept)::integer, NULL::bigint[]);
  rank := floor(false_accept * (strangers.photos + 1));
  IF rank < 1 OR strangers.people < 20 THEN
    RAISE data_exception USING
      MESSAGE = format('too little data to calibrate gallery %s: %s photos of %s people', gallery, strangers.photos, strangers.people),
      HINT = format('A false accept rate of %s needs %s photos, of at least 20 people.', false_accept, ceil(1 / false_accept - 1));
  END IF;
  threshold := strangers.distances[rank] * (1 - 1e-6);

  EXECUTE format('LOCK %s IN SHARE ROW EXCLUSIVE MODE', gallery);
  settings := @extschema@.face_gallery_settings(gallery);
  settings.identify_threshold := NULL;
  settings.calibration := threshold / @extschema@.face_gallery_threshold(settings.method, @extschema@.face_gallery_size(gallery));
  CALL @extschema@.face_gallery_store(gallery, settings);
  RETURN threshold;
END $$;
COMMENT ON FUNCTION face_calibrate IS 'fits the identification threshold to a gallery, and returns it';

CREATE FUNCTION face_suspects(gallery regclass, photos integer DEFAULT 20000)
RETURNS TABLE (id bigint, person text, source text, own_distance float8, other_person text, other_distance float8)
LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
  threshold float8 := @extschema@.face_gallery_identify_threshold(gallery, @extschema@.face_gallery_settings(gallery));
  ids bigint[];
BEGIN
  -- A suspect shares a cluster with someone else. Clustering rules a pair out ten times as fast as a search does,
  -- but takes the whole gallery.
  IF @extschema@.face_gallery_size(gallery) / 4 <= photos THEN
    EXECUTE format(
      'SELECT ARRAY(SELECT unnest(array_agg(id))
                    FROM (SELECT id, person, @extschema@.face_cluster(feature, $1, 2) OVER () AS cluster FROM %s) AS photos
                    WHERE cluster IS NOT NULL GROUP BY cluster HAVING min(person) <> max(person))', gallery)
      INTO ids USING threshold;
  END IF;
  RETURN QUERY
    SELECT * FROM @extschema@.face_neighbours(gallery, photos, ids) AS photo
    WHERE photo.other_distance <= threshold AND 1.25 * photo.other_distance < coalesce(photo.own_distance, 'infinity')
    ORDER BY photo.own_distance - photo.other_distance DESC NULLS LAST, photo.other_distance, photo.id;
END $$;
COMMENT ON FUNCTION face_suspects IS 'photos that are clearly nearer to someone else, the likeliest mislabelled first';

