-- An index may hold keys of several models. Only a live row of another one is an error.
\ir support/begin.psql

\if :is_face
  CREATE VIEW other_models (model, conversion) AS VALUES
    ('another recipe', 'v::real[]::facefeature(texture)');
\else
  CREATE VIEW other_models (model, conversion) AS
    SELECT 'another prefix', $$facevector_with_prefix(v, 'other')$$ WHERE NOT :'is_pgvector'
    UNION ALL SELECT 'another length', '(v::real[])[1:40]::' || :'base_type';
\endif

CREATE FUNCTION failure_of(way text, query text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('SELECT %I($1, v) FROM probes', way) USING query;
  RETURN 'no error from ' || way;
EXCEPTION WHEN data_exception THEN
  RETURN SQLSTATE || ': ' || SQLERRM;
END $$;

CREATE FUNCTION test_model(model text, conversion text) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
  TRUNCATE items, probes RESTART IDENTITY;
  CALL add_items(3300);
  CALL add_probes(2);
  REINDEX TABLE items;

  EXECUTE format('UPDATE items SET v = %s WHERE id = 500', conversion);
  RETURN QUERY
    SELECT is(failure_of('indexed_answer', query), failure_of('sequential_answer', query),
              format('one live row of %s is the same error: %s', model, name))
    FROM (SELECT * FROM searches WHERE name <> 'a radius'
          UNION ALL VALUES ('SELECT id, 0 FROM items WHERE face_within(v, $1, 0)', 'a radius')) queries;

  RETURN QUERY
    SELECT agrees(format(query, 'id <> 500'), format('but none if WHERE drops it: %s', query))
    FROM unnest(ARRAY['SELECT id, v <-> $1 FROM items WHERE %s ORDER BY 2 LIMIT 10',
                      'SELECT id, 0 FROM items WHERE %s AND face_within(v, $1, 1e3) ORDER BY id']) query;

  DELETE FROM items WHERE id = 500;
  RETURN QUERY SELECT every_search_agrees('one dead row of ' || model);

  EXECUTE format('UPDATE items SET v = %1$s; UPDATE probes SET v = %1$s', conversion);
  RETURN QUERY SELECT every_search_agrees('every row updated to ' || model);
END $$;

CREATE INDEX ON items USING :method (v);
SELECT test_model(model, conversion) FROM other_models;

VACUUM items;
SELECT every_search_agrees('after VACUUM');

SELECT * FROM finish();
