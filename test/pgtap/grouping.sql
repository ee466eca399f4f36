-- face_group and face_suspects.
\ir support/begin.psql
SELECT no_plan();

CREATE FUNCTION noise(seed text) RETURNS real[] IMMUTABLE
  RETURN ARRAY(SELECT hashtext(seed || '/' || i) / 2e9 FROM generate_series(1, 256) AS i);
CREATE FUNCTION face(person integer, photo integer) RETURNS facevector IMMUTABLE
  RETURN ARRAY(SELECT 2 * own + other FROM unnest(noise(person::text), noise(person || '#' || photo)) AS parts (own, other))::real[]::facevector;
CREATE TABLE faces AS SELECT i AS id, i / 3 AS truth, face(i / 3, i) AS v FROM generate_series(0, 4500) AS i;

CREATE TABLE grouped AS SELECT id, truth, face_group(v) OVER () AS person FROM faces;
SELECT results_eq('SELECT count(DISTINCT person), count(DISTINCT (person, truth)), count(person) FROM grouped',
                  'VALUES (1500::bigint, 1501::bigint, 4500::bigint)', 'it finds the people, and a loner has none');
SET LOCAL maintenance_work_mem = '1MB';
SELECT bag_eq('SELECT id, truth, face_group(v) OVER (ORDER BY hashint4(id)) FROM faces', 'TABLE grouped',
              'the same in another order, and with little memory');
SELECT results_eq('SELECT face_group(v, known) OVER () FROM (VALUES (NULL::facevector, 9), (NULL, NULL), (face(1, 1), NULL), (face(1, 1), NULL)) AS few (v, known)',
                  'VALUES (9::bigint), (NULL), (10), (10)', 'a row with no face keeps its number');
SELECT lives_ok($$SELECT face_group(v::facevector) OVER () FROM unnest('{"[0,0]","[0,0]","[1e38,1e38]","[1e-44,0]"}'::text[]) AS v, generate_series(1, 600)$$,
                'zeros and extremes are no error');
SELECT throws_like($$SELECT face_group(v::facevector) OVER () FROM unnest('{"a:[1,2]","b:[1,2]"}'::text[]) AS v$$, 'cannot compare%');
SELECT throws_ok($$SELECT face_group('resnet:[1,2]') OVER ()$$, '22000');
SELECT throws_like('SELECT face_group(v, CASE id WHEN 0 THEN 9223372036854775807 END) OVER () FROM faces WHERE id < 90', '%no room%');

SELECT face_create_gallery('g', 'mine', dimensions => 256) \gset
INSERT INTO g (person, source, feature) SELECT 'p' || truth, 'good', v FROM faces WHERE id < 600;
SELECT is_empty($$SELECT * FROM face_suspects('g')$$, 'a clean gallery has no suspects');
INSERT INTO g (person, source, feature) VALUES
  ('p1', 'of p2', face(2, -1)), ('p3', 'of a stranger', face(-1, 1)), ('again', 'p4 again', face(4, -1)), ('again', 'p4 again', face(4, -2)),
  ('single', 'good', face(-2, 1)), ('single', 'of p5', face(5, -1));
SELECT bag_eq($$SELECT source, reason, CASE WHEN reason <> 'outlier' THEN other_person END FROM face_suspects('g')$$,
              $$VALUES ('of p2', 'other_person', 'p2'), ('of p5', 'other_person', 'p5'), ('of a stranger', 'outlier', NULL),
                       ('p4 again', 'duplicate_person', 'p4'), ('p4 again', 'duplicate_person', 'p4')$$, 'each error has its reason');

SELECT * FROM finish();
ROLLBACK;
