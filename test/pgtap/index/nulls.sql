-- NULL rows come last and are never lost, and a NULL probe loses no row either.
\ir support/begin.psql

CREATE INDEX ON items USING :method (v);
CALL add_probes(2);
SELECT is(indexed_answer(:'every_row', v), ('{}', '{}')::answer, 'an empty index finds nothing')
FROM probes LIMIT 1;

INSERT INTO items (v) SELECT NULL FROM generate_series(1, 600);
SELECT every_operator_agrees(:'every_row', 'nothing but NULL rows');

INSERT INTO items (v) SELECT CASE WHEN random() < 0.7 THEN sample() END FROM generate_series(1, 900);
INSERT INTO probes (v) VALUES (NULL);

-- A constant NULL would be folded away before it reached the index.
CREATE OR REPLACE VIEW searches (query, name) AS
SELECT replace(query, '<->', operator), name || ' by ' || operator FROM operators, (VALUES
  ('SELECT id, v <-> (SELECT $1) FROM items ORDER BY 2 LIMIT 10', 'the nearest ten'),
  ('SELECT id, v <-> (SELECT $1) FROM items ORDER BY 2', 'every row'),
  ('SELECT id, v <-> (SELECT $1) FROM items WHERE v IS NULL ORDER BY 2', 'the NULL rows'),
  ('SELECT id, v <-> (SELECT $1) FROM items WHERE v IS NOT NULL ORDER BY 2', 'the other rows')
) queries (query, name)
UNION ALL SELECT 'SELECT id, 0 FROM items WHERE face_within(v, (SELECT $1), ''infinity'')', 'a radius';

SELECT every_search_agrees('inserted');
REINDEX TABLE items;
SELECT every_search_agrees('built');

SELECT * FROM finish();
