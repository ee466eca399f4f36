-- A gallery's settings are the arguments of its trigger, so they are renamed, dumped and dropped with it.
--
-- Gallery functions look names up in pg_catalog alone, and name this extension's objects in full and
-- with exact types. So nothing that another role creates can stand in for them. A probe goes from one
-- to the next as text, which serves both types of feature.

CREATE FUNCTION face_gallery_trigger() RETURNS trigger AS 'MODULE_PATHNAME' LANGUAGE c;
COMMENT ON FUNCTION face_gallery_trigger IS 'holds a gallery''s settings, and refuses features of another method';

-- The thresholds are for 1, 10, 100… photos. docs/galleries.md says how they were set.
CREATE FUNCTION face_gallery_method(method text, OUT type text, OUT typmod text, OUT thresholds float8[])
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  SELECT '@extschema@.' || kind, modifier, by_size INTO type, typmod, thresholds FROM (VALUES
    ('colour', 'facefeature', 'colour', '{1.45, 1.25, 1.06, 0.88, 0.72, 0.60, 0.50}'::float8[]),
    ('texture', 'facefeature', 'texture', '{0.74, 0.68, 0.65, 0.62, 0.58, 0.54, 0.50}'),
    ('gaussian', 'facevector', '128', '{0.90, 0.79, 0.75, 0.72, 0.66, 0.60, 0.55}'),
    ('resnet', 'facevector', '128', '{0.48, 0.405, 0.368, 0.365, 0.335, 0.31, 0.275}'),
    ('mbf', 'facevector', '512', '{1.17, 1.12, 1.08, 1.04, 1.0, 0.96, 0.92}')
  ) AS methods (name, kind, modifier, by_size) WHERE name = method;
  type := coalesce(type, '@extschema@.facevector');
END $$;
COMMENT ON FUNCTION face_gallery_method IS 'internal: a method''s type and default thresholds';

-- Each further photo is another chance for a stranger to match, so more photos need a lower threshold.
CREATE FUNCTION face_gallery_threshold(method text, photos bigint) RETURNS float8
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  known float8[] := (@extschema@.face_gallery_method(method)).thresholds;
  place float8 := 1 + log(greatest(photos, 1));
  below integer := least(floor(place), cardinality(known) - 1);
BEGIN
  IF known IS NULL THEN
    RAISE object_not_in_prerequisite_state USING MESSAGE = format('model "%s" has no default thresholds', method),
      HINT = 'Set identify_threshold and verify_threshold with face_configure.';
  END IF;
  RETURN known[below] * (known[below + 1] / known[below]) ^ (place - below);
END $$;
COMMENT ON FUNCTION face_gallery_threshold IS 'internal: the default threshold for so many photos';

-- As stored: a NULL threshold follows the number of photos.
CREATE FUNCTION face_gallery_settings(gallery regclass) RETURNS face_settings
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  arguments text[];
BEGIN
  SELECT string_to_array(encode(tgargs, 'escape'), E'\\000') INTO arguments
  FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
  WHERE tgrelid = gallery AND relkind IN ('r', 'p')
    AND tgfoid = '@extschema@.face_gallery_trigger()'::regprocedure
  ORDER BY tgname LIMIT 1;
  IF NOT FOUND THEN
    RAISE wrong_object_type USING MESSAGE = format('%s is not a gallery', coalesce(gallery::text, 'NULL')),
      HINT = 'Make one with face_create_gallery.';
  ELSIF NOT has_column_privilege(gallery, 'feature', 'SELECT') THEN
    RAISE insufficient_privilege USING MESSAGE = format('permission denied for gallery %s', gallery);
  END IF;
  RETURN jsonb_populate_record(NULL::@extschema@.face_settings,
                               arguments[2]::jsonb || jsonb_build_object('method', arguments[1]));
END $$;
COMMENT ON FUNCTION face_gallery_settings IS 'internal: a gallery''s settings as they are stored';

-- The prefix of its vectors is given once, and stays.
CREATE PROCEDURE face_gallery_store(gallery regclass, settings face_settings, prefix text DEFAULT NULL)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET extra_float_digits = 1 AS $$
DECLARE
  holder record;
BEGIN
  SELECT tgname AS name, nullif((string_to_array(encode(tgargs, 'escape'), E'\\000'))[3], '') AS prefix INTO holder
  FROM pg_trigger WHERE tgrelid = gallery AND tgfoid = '@extschema@.face_gallery_trigger()'::regprocedure
  ORDER BY tgname LIMIT 1;
  IF NOT pg_has_role((SELECT relowner FROM pg_class WHERE oid = gallery), 'USAGE') THEN
    RAISE insufficient_privilege USING MESSAGE = format('must be owner of gallery %s', gallery);
  END IF;
  EXECUTE format('CREATE OR REPLACE TRIGGER %I BEFORE INSERT OR UPDATE OF feature ON %s
                  FOR EACH ROW EXECUTE FUNCTION @extschema@.face_gallery_trigger(%L, %L, %L)',
                 coalesce(holder.name, 'face_gallery'), gallery, settings.method, jsonb_strip_nulls(to_jsonb(settings) - 'method'),
                 coalesce(prefix, holder.prefix, settings.method));
END $$;
COMMENT ON PROCEDURE face_gallery_store IS 'internal: writes a gallery''s settings';

-- Counting a large table would take longer than searching it. Its pages give an upper bound, and a shard's
-- last ANALYZE an estimate.
CREATE FUNCTION face_gallery_size(gallery regclass) RETURNS bigint
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  part regclass;
  photos bigint;
  total bigint := 0;
BEGIN
  FOR part, photos IN
    SELECT oid, CASE relkind WHEN 'f' THEN reltuples ELSE pg_relation_size(oid) / 560 END FROM @extschema@.face_gallery_parts(gallery)
  LOOP
    IF photos < 12000 THEN
      EXECUTE format('SELECT count(*) FROM ONLY %s', part) INTO photos;
    END IF;
    total := total + photos;
  END LOOP;
  RETURN total;
END $$;
COMMENT ON FUNCTION face_gallery_size IS 'internal: about how many photos a gallery has';

CREATE FUNCTION face_gallery_identify_threshold(gallery regclass, settings face_settings) RETURNS float8
LANGUAGE sql STABLE
RETURN coalesce((settings).identify_threshold,
                (settings).calibration * face_gallery_threshold((settings).method, face_gallery_size(gallery)));
COMMENT ON FUNCTION face_gallery_identify_threshold IS 'internal: the threshold for a gallery''s present size';

-- What 1% of strangers pass among ten photos, 0.1% pass with one.
CREATE FUNCTION face_gallery_verify_threshold(settings face_settings, photos bigint) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce((settings).verify_threshold, face_gallery_threshold((settings).method, 10::bigint * photos));
COMMENT ON FUNCTION face_gallery_verify_threshold IS 'internal: the threshold for a claim to be someone with so many photos';

CREATE FUNCTION face_configure(
  gallery regclass, identify_threshold float8 DEFAULT NULL, verify_threshold float8 DEFAULT NULL,
  tries_per_minute integer DEFAULT NULL, min_quality float8 DEFAULT NULL, reset_thresholds boolean DEFAULT false
) RETURNS face_settings LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  settings @extschema@.face_settings := @extschema@.face_gallery_settings(gallery);
BEGIN
  IF least(identify_threshold, verify_threshold) < 0 OR greatest(identify_threshold, verify_threshold) >= 'infinity' THEN
    RAISE invalid_parameter_value USING MESSAGE = 'a threshold must be a finite number, at least 0';
  ELSIF tries_per_minute NOT BETWEEN 1 AND 10000 THEN
    RAISE invalid_parameter_value USING MESSAGE = 'tries_per_minute must be between 1 and 10000';
  ELSIF min_quality NOT BETWEEN 0 AND 1 THEN
    RAISE invalid_parameter_value USING MESSAGE = 'min_quality must be between 0 and 1';
  END IF;

  IF reset_thresholds OR num_nonnulls(identify_threshold, verify_threshold, tries_per_minute, min_quality) > 0 THEN
    EXECUTE format('LOCK %s IN SHARE ROW EXCLUSIVE MODE', gallery);
    settings := @extschema@.face_gallery_settings(gallery);
    IF reset_thresholds THEN
      SELECT NULL, NULL, 1 INTO settings.identify_threshold, settings.verify_threshold, settings.calibration;
    END IF;
    settings.identify_threshold := coalesce(identify_threshold, settings.identify_threshold);
    settings.verify_threshold := coalesce(verify_threshold, settings.verify_threshold);
    settings.tries_per_minute := coalesce(tries_per_minute, settings.tries_per_minute);
    settings.min_quality := coalesce(min_quality, settings.min_quality);
    CALL @extschema@.face_gallery_store(gallery, settings);
  END IF;
  settings.identify_threshold := @extschema@.face_gallery_identify_threshold(gallery, settings);
  settings.verify_threshold := @extschema@.face_gallery_verify_threshold(settings, 1::bigint);
  RETURN settings;
END $$;
COMMENT ON FUNCTION face_configure IS 'changes the settings that are named, and returns all of them';

