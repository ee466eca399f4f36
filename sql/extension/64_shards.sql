-- postgres_fdw sends only immutable operators. A sealed probe does mean one thing, for as long as it can be opened.
CREATE FUNCTION facefeature_sealed(facefeature, bytea) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL RESTRICTED COST 10;
CREATE FUNCTION facevector_sealed(facevector, bytea) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL RESTRICTED COST 3;
CREATE OPERATOR <&> (LEFTARG = facefeature, RIGHTARG = bytea, FUNCTION = facefeature_sealed);
CREATE OPERATOR <&> (LEFTARG = facevector, RIGHTARG = bytea, FUNCTION = facevector_sealed);
COMMENT ON OPERATOR <&> (facefeature, bytea) IS 'internal: the distance from a probe that was sealed for a shard';
COMMENT ON OPERATOR <&> (facevector, bytea) IS 'internal: the distance from a probe that was sealed for a shard';
CALL face_gaussian_add_ordering('facefeature', 'bytea', '<&>');
CALL face_gaussian_add_ordering('facevector', 'bytea', '<&>');

CREATE FUNCTION face_shard_key() RETURNS bytea AS 'MODULE_PATHNAME' LANGUAGE c STABLE PARALLEL RESTRICTED;
COMMENT ON FUNCTION face_shard_key IS 'internal: the key that opens probes in this transaction';

CREATE FUNCTION face_shard_link(shard regclass) RETURNS regclass AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION face_shard_link IS 'internal: the foreign table that leads to face_shard on a shard''s server';

CREATE FUNCTION face_gallery_shape(gallery regclass) RETURNS jsonb
LANGUAGE sql STABLE STRICT SET search_path = pg_catalog, pg_temp AS $$
  SELECT jsonb_build_object(
    'kind', (SELECT to_jsonb(kind) || jsonb_build_object(
               'dimensions', CASE atttypid WHEN '@extschema@.facevector'::regtype THEN atttypmod END)
             FROM @extschema@.face_gallery_kind(gallery) AS kind, pg_attribute WHERE attrelid = gallery AND attname = 'feature'),
    'columns', (SELECT jsonb_agg(jsonb_build_object('name', attname, 'type', atttypid::regtype, 'modifier', atttypmod,
                                                    'collated', nullif(attcollation, 0)::regcollation) ORDER BY attnum)
                FROM pg_attribute WHERE attrelid = gallery AND attnum > 0 AND NOT attisdropped),
    'btrees', (SELECT coalesce(jsonb_agg(jsonb_build_object('is_unique', indisunique, 'columns', ARRAY(
                 SELECT attname FROM unnest(indkey[:indnkeyatts - 1]) WITH ORDINALITY AS key (attnum, place)
                 JOIN pg_attribute USING (attnum) WHERE attrelid = gallery ORDER BY place))), '[]')
               FROM pg_index JOIN pg_class ON pg_class.oid = indexrelid JOIN pg_am ON pg_am.oid = relam
               WHERE indrelid = gallery AND amname = 'btree' AND indexprs IS NULL AND indpred IS NULL))
$$;
COMMENT ON FUNCTION face_gallery_shape IS 'internal: what a shard must have of a gallery';

-- No text of the shape is run as SQL.
CREATE FUNCTION face_gallery_reshape(gallery regclass, shape jsonb) RETURNS void
LANGUAGE plpgsql STRICT SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  own jsonb := @extschema@.face_gallery_shape(gallery);
  statement text;
BEGIN
  IF own -> 'kind' <> shape -> 'kind' THEN
    RAISE data_exception USING MESSAGE = format('the shard''s gallery %s is of another method', gallery),
      DETAIL = format('It has %s, and needs %s.', own -> 'kind', shape -> 'kind');
  END IF;
  FOR statement IN
    SELECT format(CASE WHEN own -> 'columns' @> jsonb_build_array(jsonb_build_object('name', name))
                       THEN 'ALTER TABLE %s ALTER %I TYPE %s %s' ELSE 'ALTER TABLE %s ADD %I %s %s' END,
                  gallery, name, format_type(type, modifier), 'COLLATE ' || collated::text)
    FROM jsonb_array_elements(shape -> 'columns') AS wanted,
         jsonb_to_record(wanted) AS parts (name text, type regtype, modifier integer, collated regcollation)
    WHERE NOT own -> 'columns' @> jsonb_build_array(wanted)
    UNION ALL
    SELECT format('CREATE %s INDEX ON %s (%s)', CASE WHEN is_unique THEN 'UNIQUE' END, gallery,
                  (SELECT string_agg(quote_ident(name), ', ') FROM unnest(columns) AS name))
    FROM jsonb_array_elements(shape -> 'btrees') AS wanted, jsonb_to_record(wanted) AS parts (is_unique boolean, columns text[])
    WHERE wanted NOT IN (SELECT jsonb_array_elements(own -> 'btrees'))
    UNION ALL
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', gallery, conname) FROM pg_constraint
    WHERE conrelid = gallery AND pg_get_constraintdef(oid) = 'UNIQUE (person, digest)'
      AND '{"is_unique": true, "columns": ["person", "digest"]}' NOT IN (SELECT jsonb_array_elements(shape -> 'btrees'))
  LOOP
    EXECUTE statement;
  END LOOP;
END $$;
COMMENT ON FUNCTION face_gallery_reshape IS 'internal: gives a shard''s gallery the columns and keys of the whole';

-- postgres_fdw can call no function, so a coordinator reads this view and writes to it. It runs with its user's rights.
CREATE VIEW face_shard AS SELECT face_shard_key(), NULL::jsonb AS request;
COMMENT ON VIEW face_shard IS 'internal: how a coordinator speaks to this database';
COMMENT ON TYPE face_shard IS 'internal: a row of the view';
GRANT SELECT, INSERT ON face_shard TO PUBLIC;

CREATE FUNCTION face_shard_prepare() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  request record;
  gallery text;
  ids regclass;
BEGIN
  SELECT * INTO request FROM jsonb_to_record(NEW.request) AS parts (schema text, name text, shape jsonb, token bigint, first_id bigint);
  IF NOT pg_try_advisory_xact_lock(request.token) THEN
    RAISE duplicate_object USING MESSAGE = 'that database is already the gallery''s coordinator, or one of its shards';
  END IF;
  IF to_regnamespace(quote_ident(request.schema)) IS NULL THEN
    EXECUTE format('CREATE SCHEMA %I', request.schema);
  END IF;
  gallery := format('%I.%I', request.schema, request.name);
  PERFORM @extschema@.face_gallery_make(gallery, method, prefix, dimensions, is_external)
  FROM jsonb_to_record(request.shape -> 'kind') AS kind (method text, prefix text, dimensions integer, is_external boolean)
  WHERE to_regclass(gallery) IS NULL;
  PERFORM @extschema@.face_gallery_reshape(gallery::regclass, request.shape);
  ids := pg_get_serial_sequence(gallery, 'id');
  PERFORM setval(ids, request.first_id) WHERE coalesce(pg_sequence_last_value(ids), 0) < request.first_id;
  RETURN NEW;
END $$;
COMMENT ON FUNCTION face_shard_prepare IS 'internal: makes this database''s part of a gallery, or brings it up to date';
CREATE TRIGGER prepare INSTEAD OF INSERT ON face_shard FOR EACH ROW EXECUTE FUNCTION face_shard_prepare();

CREATE FUNCTION face_shard_server(server text, options jsonb) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  of_server text;
  of_user text;
  present jsonb;
BEGIN
  IF options IS NOT NULL THEN
    IF NOT EXISTS (SELECT FROM pg_extension WHERE extname = 'postgres_fdw') THEN
      CREATE EXTENSION postgres_fdw SCHEMA @extschema@;
    END IF;
    options := jsonb_build_object('user', current_user, 'dbname', current_database(), 'fetch_size', 256) || options;
    IF NOT options ? 'password' AND current_setting('is_superuser')::boolean THEN
      options := '{"password_required": false}' || options;
    END IF;
    SELECT string_agg(option, ', ') FILTER (WHERE NOT is_users), string_agg(option, ', ') FILTER (WHERE is_users)
    INTO of_server, of_user
    FROM jsonb_each_text(options), format('%I %L', key, value) AS option,
         CAST(key IN ('user', 'password', 'password_required', 'sslpassword', 'sslcert', 'sslkey') AS boolean) AS is_users;
    EXECUTE format('CREATE SERVER %I FOREIGN DATA WRAPPER postgres_fdw OPTIONS (%s)', server, of_server);
    EXECUTE format('CREATE USER MAPPING FOR PUBLIC SERVER %I OPTIONS (%s)', server, of_user);
  END IF;
  SELECT (SELECT jsonb_object_agg(option_name, option_value) FROM pg_options_to_table(srvoptions)) INTO present
  FROM pg_foreign_server WHERE srvname = server::name;
  EXECUTE format('ALTER SERVER %I OPTIONS (%s async_capable ''true'', %s extensions %L)', server,
    CASE WHEN present ? 'async_capable' THEN 'SET' END, CASE WHEN present ? 'extensions' THEN 'SET' END,
    concat_ws(',', present ->> 'extensions', CASE WHEN coalesce(present ->> 'extensions', '') !~ '\mface_gaussian\M' THEN 'face_gaussian' END));
END $$;
COMMENT ON FUNCTION face_shard_server IS 'internal: makes a foreign server if options are given, and readies it for searches';

CREATE FUNCTION face_gallery_shards(gallery regclass)
RETURNS TABLE (shard regclass, server name, link regclass, remote_schema text, remote_name text)
LANGUAGE sql STABLE STRICT SET search_path = pg_catalog, pg_temp AS $$
  SELECT ftrelid, srvname, @extschema@.face_shard_link(ftrelid::regclass),
         coalesce(options ->> 'schema_name', nspname), coalesce(options ->> 'table_name', relname)
  FROM pg_inherits JOIN pg_foreign_table ON ftrelid = inhrelid JOIN pg_foreign_server ON pg_foreign_server.oid = ftserver
  JOIN pg_class ON pg_class.oid = ftrelid JOIN pg_namespace ON pg_namespace.oid = relnamespace,
  LATERAL (SELECT jsonb_object_agg(option_name, option_value) FROM pg_options_to_table(ftoptions)) AS listed (options)
  WHERE inhparent = gallery ORDER BY ftrelid
$$;
COMMENT ON FUNCTION face_gallery_shards IS 'internal: a gallery''s shards, and where each one leads';

CREATE FUNCTION face_add_shard(gallery regclass, server text, options jsonb DEFAULT NULL) RETURNS regclass
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
  -- Rows that are enrolled on a shard itself take their ids from a range of its own.
  ids_apart CONSTANT bigint := 1e12;
  shape jsonb := @extschema@.face_gallery_shape(gallery);
  token bigint := hashtextextended(gen_random_uuid()::text, 0);
  whole record;
  part record;
  added regclass;
  ids regclass;
  last_id bigint;
BEGIN
  IF gallery IS NULL OR server IS NULL THEN
    RAISE null_value_not_allowed USING MESSAGE = 'a shard needs a gallery, and the name of a server';
  END IF;
  IF EXISTS (SELECT FROM pg_attribute WHERE attrelid = gallery AND attgenerated <> '' AND NOT attisdropped) THEN
    RAISE feature_not_supported USING MESSAGE = 'a gallery that has a generated column cannot have shards';
  END IF;
  -- To analyse it would read every shard.
  EXECUTE format('ALTER TABLE %s SET (autovacuum_analyze_threshold = 2147483647)', gallery);
  SELECT nspname AS schema, relname AS name, relowner::regrole AS owner INTO whole
  FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE pg_class.oid = gallery;
  PERFORM @extschema@.face_shard_server(server, options);

  IF server::name NOT IN (SELECT known.server FROM @extschema@.face_gallery_shards(gallery) AS known) THEN
    EXECUTE format('CREATE FOREIGN TABLE %1$I.%2$I () INHERITS (%3$s) SERVER %4$I OPTIONS (schema_name %1$L, table_name %5$L)',
                   whole.schema, left(whole.name, 40) || '_' || server, gallery, server, whole.name);
  END IF;
  SELECT shard INTO added FROM @extschema@.face_gallery_shards(gallery) AS known WHERE known.server = server::name;
  EXECUTE format('GRANT SELECT, INSERT ON %s TO %s', added, whole.owner);
  IF @extschema@.face_shard_link(added) IS NULL THEN
    EXECUTE format('CREATE FOREIGN TABLE %1$s.%2$I (face_shard_key bytea, request jsonb) SERVER %3$I
                      OPTIONS (schema_name %4$L, table_name ''face_shard'');
                    GRANT SELECT ON %1$s.%2$I TO PUBLIC',
                   (SELECT relnamespace::regnamespace FROM pg_class WHERE oid = added), 'link_' || server, server,
                   (parse_ident('@extschema@'))[1]);
  END IF;

  PERFORM pg_advisory_xact_lock(token);
  FOR part IN SELECT * FROM @extschema@.face_gallery_shards(gallery) WITH ORDINALITY WHERE link IS NOT NULL LOOP
    BEGIN
      EXECUTE format('INSERT INTO %s (request) VALUES ($1)', part.link) USING jsonb_build_object(
        'schema', part.remote_schema, 'name', part.remote_name, 'shape', shape, 'token', token, 'first_id', part.ordinality * ids_apart);
    EXCEPTION WHEN undefined_table THEN
      RAISE undefined_table USING MESSAGE = format('the database of server "%s" lacks this release of face_gaussian', part.server),
        HINT = 'Create or update the extension there, in the schema @extschema@.';
    END;
  END LOOP;

  -- The shard may have had rows.
  EXECUTE format('SELECT id FROM %s WHERE id < %s ORDER BY id DESC LIMIT 1', added, ids_apart) INTO last_id;
  ids := pg_get_serial_sequence(gallery::text, 'id');
  PERFORM setval(ids, last_id) WHERE coalesce(pg_sequence_last_value(ids), 0) < last_id;
  RETURN added;
END $$;
COMMENT ON FUNCTION face_add_shard IS 'keeps part of a gallery in another database, and brings its shards'' columns up to date';

