-- face_nearest_all answers as face_nearest does, and reads less.
\ir support/begin.psql
SELECT no_plan();

CREATE FUNCTION point_of(seed integer) RETURNS facevector IMMUTABLE
  RETURN ARRAY(SELECT hashtext(seed || '/' || i) / 2e9 FROM generate_series(1, 64) AS i)::real[]::facevector;
CREATE TABLE g (id bigint, person text, feature facevector);
INSERT INTO g SELECT i, 'p' || i % 7, point_of(i) FROM generate_series(1, 20000) AS i;
CREATE INDEX g_index ON g USING faceknn (feature);
ANALYZE g;
-- More than one pass takes, and some twice.
CREATE TABLE probes AS SELECT i AS place, point_of(-(i % 90)) AS probe FROM generate_series(1, 100) AS i;

\set at_once 'SELECT * FROM face_nearest_all(''g'', ARRAY(SELECT probe FROM probes ORDER BY place), 3)'
\set by_sorting 'SELECT place, found.* FROM probes, LATERAL (SELECT id, person, (feature <-> probe) + 0 FROM g ORDER BY 3 LIMIT 3) AS found ORDER BY 1, 4'
SELECT results_eq(:'at_once', :'by_sorting', 'each probe gets its nearest rows');

CREATE FUNCTION pages_read(query text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  before bigint := pg_stat_get_xact_blocks_fetched('g_index'::regclass);
BEGIN
  EXECUTE query;
  RETURN pg_stat_get_xact_blocks_fetched('g_index'::regclass) - before;
END $$;
SELECT cmp_ok(2 * pages_read(:'at_once'), '<', pages_read('SELECT * FROM probes, face_nearest(''g'', probe, 3)'),
              'from fewer pages than one at a time');

SELECT is_empty($$SELECT * FROM face_nearest_all('g', '{}')$$, 'no probes have no rows');
SELECT throws_ok($$SELECT * FROM face_nearest_all('g', ARRAY[point_of(1), NULL])$$, '22000');
SELECT throws_ok($$SELECT * FROM face_nearest_all('g', ARRAY[point_of(1), '[1,2]'])$$, '22000');
SELECT lives_ok('PREPARE untyped AS SELECT * FROM face_nearest_all($1, $2, $3)');

CREATE ROLE many_probes_reader;
GRANT SELECT ON g, probes TO many_probes_reader;
ALTER TABLE g ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON g USING (person = 'p1');
SET LOCAL ROLE many_probes_reader;
SELECT results_eq(:'at_once', :'by_sorting', 'policies hold');
RESET ROLE;

SELECT * FROM finish();
ROLLBACK;
