-- The k nearest people, each at the distance of their nearest photo.
CREATE FUNCTION face_gallery_people(gallery regclass, method text, probe text, k integer)
RETURNS TABLE (person text, distance float8)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  wanted bigint := 4 * k::bigint - 3;
  nearest record;
BEGIN
  LOOP
    EXECUTE format(
      'SELECT array_agg(person ORDER BY distance, person) AS people, coalesce(sum(photos), 0) AS photos,
              array_agg(distance ORDER BY distance, person) AS distances
       FROM (SELECT person, min(distance) AS distance, count(*) AS photos
             FROM %s AS nearest GROUP BY person) AS people',
      @extschema@.face_gallery_nearest(gallery, @extschema@.face_gallery_distance(method)))
      INTO nearest USING probe, wanted;
    EXIT WHEN cardinality(nearest.people) >= k OR nearest.photos < wanted;
    wanted := 8 * wanted;
  END LOOP;
  RETURN QUERY SELECT * FROM unnest(nearest.people[:k], nearest.distances[:k]);
END $$;
COMMENT ON FUNCTION face_gallery_people IS 'internal: the nearest people';

CREATE FUNCTION face_gallery_people_exactly(gallery regclass, method text, probe text, k integer)
RETURNS TABLE (person text, distance float8) LANGUAGE sql STABLE SET face_gaussian.recall = 1
BEGIN ATOMIC
  SELECT * FROM face_gallery_people(gallery, method, probe, k);
END;
COMMENT ON FUNCTION face_gallery_people_exactly IS 'internal: the nearest people, whatever the recall';

CREATE FUNCTION face_identify(gallery regclass, image bytea, k integer DEFAULT 1)
RETURNS TABLE (person text, distance float8)
LANGUAGE plpgsql STABLE STRICT COST 200000 ROWS 1 SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  settings @extschema@.face_settings := @extschema@.face_gallery_settings(gallery);
  threshold float8 := @extschema@.face_gallery_identify_threshold(gallery, settings);
  probe text;
BEGIN
  IF k < 1 THEN
    RAISE invalid_parameter_value USING MESSAGE = 'k must be at least 1';
  END IF;
  probe := @extschema@.face_gallery_probe(image, settings.method);
  RETURN QUERY
    WITH people AS (SELECT * FROM @extschema@.face_gallery_people(gallery, settings.method, probe, k))
    SELECT * FROM people WHERE EXISTS (SELECT FROM people WHERE people.distance <= threshold);
  -- An approximate search may have missed the one match.
  IF NOT FOUND AND current_setting('face_gaussian.recall')::float8 < 1 THEN
    RETURN QUERY
      WITH people AS (SELECT * FROM @extschema@.face_gallery_people_exactly(gallery, settings.method, probe, k))
      SELECT * FROM people WHERE EXISTS (SELECT FROM people WHERE people.distance <= threshold);
  END IF;
END $$;
COMMENT ON FUNCTION face_identify IS 'the k nearest people, or none if the nearest is no match';

CREATE FUNCTION face_gallery_matches(gallery regclass, settings face_settings, person text, probe text) RETURNS boolean
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  claimed record;
BEGIN
  EXECUTE format('SELECT count(*) AS photos, min(%s) AS distance FROM %s WHERE person = $2',
                 @extschema@.face_gallery_distance(settings.method), gallery)
    INTO claimed USING probe, person;
  RETURN (claimed.distance <= @extschema@.face_gallery_verify_threshold(settings, claimed.photos)) IS TRUE;
END $$;
COMMENT ON FUNCTION face_gallery_matches IS 'internal: whether a probe is within a person''s threshold';

-- Never NULL, which IF NOT face_verify(…) would let through.
CREATE FUNCTION face_verify(gallery regclass, person text, image bytea) RETURNS boolean
LANGUAGE sql STABLE COST 200000
RETURN (SELECT face_gallery_matches(gallery, settings, person, face_gallery_probe(image, settings.method))
        FROM face_gallery_settings(gallery) AS settings);
COMMENT ON FUNCTION face_verify IS 'whether a photo shows this person';

CREATE FUNCTION face_login(gallery regclass, person text, image bytea) RETURNS boolean
  AS 'MODULE_PATHNAME' LANGUAGE c COST 200000;
COMMENT ON FUNCTION face_login IS 'proves an identity for one gallery, until the transaction ends';

-- The identity is in the leader's memory, where no worker could see it.
CREATE FUNCTION face_current_person(gallery regclass) RETURNS text
  AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL RESTRICTED;
COMMENT ON FUNCTION face_current_person IS 'who has logged in to this gallery in this transaction, or NULL';

