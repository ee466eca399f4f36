-- face_within is a <-> b <= radius, however it reaches the index.
\ir support/begin.psql

CALL add_items(2000);
INSERT INTO items (v) VALUES (NULL);
CALL add_probes(2);
INSERT INTO probes (v) SELECT v FROM items WHERE id = 7;
CREATE INDEX ON items USING :method (v);

-- Radii go through a subquery, since the planner would fold a constant NULL away.
CREATE FUNCTION rows_where(condition text, radius text) RETURNS text
RETURN format('SELECT id, v <-> $1 FROM items WHERE ' || condition || ' ORDER BY id',
              '(SELECT ' || radius || '::float8)');

SELECT is(min(difference(indexed_answer(rows_where(condition, radius), v),
                         sequential_answer(rows_where('v <-> $1 <= %s', radius), v))), NULL,
          format(condition, radius))
FROM probes, unnest(ARRAY['face_within(v, $1, %s)', 'face_within($1, v, %s)']) condition,
     unnest(ARRAY['radius_of_ten($1)', 'radius_of_ten($1) * (1 - 2e-16)', '0', '-1', 'NULL',
                  '''NaN''', '''infinity''', '''-infinity''']) radius
GROUP BY condition, radius ORDER BY condition, radius;

SELECT radius_of_ten(v) AS radius, v AS probe FROM probes WHERE id = 1 \gset
\set within 'face_within(v, $1, ' :radius ')'

SELECT agrees(format('SELECT id, 0 FROM items WHERE %s', :'within'), 'a constant radius');
SELECT agrees(format('SELECT id, 0 FROM items WHERE %s AND face_within(v, %L, %s) ORDER BY id',
                     :'within', :'probe', :radius * 1.1), 'two balls at once');
SELECT agrees(format('SELECT id, v <-> $1 FROM items WHERE %s OR face_within(v, %L, %s) ORDER BY id',
                     :'within', :'probe', :radius), 'either of two balls');
SELECT every_operator_agrees(format('SELECT id, v <-> $1 FROM items WHERE %s ORDER BY 2', :'within'),
                             'with ORDER BY');
SELECT every_operator_agrees(format('SELECT id, v <-> %L FROM items WHERE %s ORDER BY 2', :'probe', :'within'),
                             'with ORDER BY another probe');
SELECT agrees($$
  SELECT found.* FROM (SELECT v, nullif(id, 2) * radius_of_ten(v) / 2 AS radius FROM probes OFFSET 0) balls,
    LATERAL (SELECT id, v <-> balls.v FROM items WHERE face_within(v, balls.v, radius) ORDER BY id) found
$$, 'LATERAL, with a NULL among its radii');
SELECT agrees(format('SELECT items.id, items.v <-> probes.v FROM probes
                      JOIN items ON face_within(items.v, probes.v, %s) ORDER BY probes.id, 1', :radius),
              'a join');

SET enable_bitmapscan = off;
SELECT agrees(:'within_radius', 'a plain index scan');
RESET enable_bitmapscan;

SET face_gaussian.recall = 0.01;
SELECT agrees(:'within_radius', 'the recall setting is ignored');
SELECT agrees(format('SELECT * FROM (SELECT id, v <-> $1 FROM items WHERE %s ORDER BY 2 OFFSET 0) scan
                      ORDER BY id', :'within'), 'and loses no row under ORDER BY');
RESET face_gaussian.recall;

SET enable_seqscan = off;
SELECT is(count(*), 2000::bigint, 'a radius that depends on the row is left to the executor')
FROM items WHERE face_within(v, :'probe', v <-> :'probe');

SET plan_cache_mode = force_generic_plan;
PREPARE ball (:base_type, float8) AS SELECT id FROM items WHERE face_within(v, $1, $2);
SELECT ok(searches_index(format('EXECUTE ball(%L, 1)', :'probe'), 0), 'a generic plan searches the index');
SELECT bag_eq(format('EXECUTE ball(%L, %L)', v, radius_of_ten(v)),
              (sequential_answer(:'within_radius', v)).ids, 'and follows its parameters')
FROM probes;

SELECT * FROM finish();
