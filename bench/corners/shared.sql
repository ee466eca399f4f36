-- So many of the synthetic faces' numbers, from one face on.
CREATE FUNCTION numbers(first integer, count integer) RETURNS real[] STABLE
RETURN (ARRAY(SELECT unnest(feature::real[]) FROM faces WHERE id BETWEEN first AND first + (count - 1) / 225 ORDER BY id))[:count];

-- The server can write only to its own folder.
CREATE FUNCTION copy(name text, direction text, format text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('COPY %I %s %L (FORMAT %s)', name, direction,
                 format('%s/%s.%s', current_setting('data_directory'), current_schema(), format), format);
END $$;

CREATE INDEX ON faces (id);
