-- Vectors from elsewhere, the owner's own columns, names, and what must not move an answer.
\ir support/begin.psql
SELECT no_plan();

CREATE FUNCTION noise(seed text) RETURNS real[] IMMUTABLE
  RETURN ARRAY(SELECT hashtext(seed || '/' || i) / 2e9 FROM generate_series(1, 128) AS i);
CREATE FUNCTION face(person text, photo integer) RETURNS facevector IMMUTABLE
  RETURN ARRAY(SELECT 2 * own + other FROM unnest(noise(person), noise(person || '#' || photo)) AS parts (own, other))::real[]::facevector;
CREATE FUNCTION named(gallery regclass, probe facevector, among jsonb DEFAULT NULL) RETURNS text
  RETURN (SELECT person FROM face_match_vector(gallery, probe, 1, among) WHERE is_match);

SELECT face_create_gallery('g', 'mine', dimensions => 128) \gset
ALTER TABLE g ADD tenant integer NOT NULL DEFAULT 1, ADD site text, ADD tags text[];
SELECT face_enroll_vector('g', 'ann', face('ann', 1)) AS ann \gset
SELECT is(face_enroll_vector('g', 'ann', face('ann', 1)), :ann::bigint, 'a vector is enrolled once');
SELECT matches((SELECT feature::text FROM g), '^mine:', 'and takes the gallery''s prefix');
SET LOCAL client_min_messages = error;
SELECT results_eq($$SELECT person, false_match, is_match FROM face_match_vector('g', face('ann', 2))$$,
                  $$VALUES ('ann', NULL::float8, false)$$, 'with too few people, nobody is named');
SELECT face_configure('g', identify_threshold => 0.5) \gset
SELECT is(named('g', face('ann', 2)), 'ann', 'unless there is a threshold');
SELECT face_configure('g', reset_thresholds => true) \gset
INSERT INTO g (person, feature, site) SELECT 'p' || i, face('p' || i, 1), (ARRAY['a', 'b', NULL])[1 + i % 3] FROM generate_series(1, 300) AS i;
SELECT is(named('g', face('ann', 2)), 'ann', 'or enough people');
SELECT is(count(named('g', face('stranger ' || i, 1))), 0::bigint, 'and then no stranger is') FROM generate_series(1, 50) AS i;
SELECT results_eq($$SELECT person, id, distance::real FROM face_match_vector('g', (face('ann', 2)::real[])::facevector, 40)$$,
                  $$SELECT person, id, (feature::real[]::facevector <=> face('ann', 2))::real FROM g ORDER BY 3 LIMIT 40$$, 'distances are by angle');
SELECT throws_ok(statement, state) FROM (VALUES
  ($$SELECT face_enroll_vector('g', 'x', '[1,2]')$$, '22000'), ($$SELECT face_match_vector('g', '[1,2]')$$, '22000'),
  ($$SELECT face_match_vector('g', ('other:' || face('x', 1))::facevector)$$, '22000'),
  ($$SELECT face_enroll_vector('g', 'x', array_fill(0::real, '{128}')::facevector)$$, '22000'),
  ($$SELECT face_enroll('g', 'x', 'photo')$$, '22023'), ($$SELECT face_create_gallery('h', 'gaussian', 5)$$, '22023'),
  ($$SELECT face_enroll_vector('g', 'x', face('x', 1), extra => '{"tenat": 2}')$$, '42703'),
  ($$SELECT face_enroll_vector('g', 'x', face('x', 1), extra => '{"person": "y"}')$$, '22023'),
  ($$SELECT face_match_vector('g', face('x', 1), 1, '{"a\" OR true --": 1}')$$, '42703'),
  ($$SELECT face_match_vector('g', face('x', 1), 1, '[1]')$$, '22023')) AS faults (statement, state);

CREATE FUNCTION answers(among jsonb DEFAULT NULL) RETURNS text
  RETURN (SELECT string_agg(found::text, ' ') FROM unnest('{ann,p7,nobody}'::text[]) AS who, face_match_vector('g', face(who, 2), 3, among) AS found);
SELECT answers() AS alone \gset
SELECT count(face_enroll_vector('g', 'q' || i, face('q' || i, 1), extra => '{"tenant": 2, "site": "O''Hare", "tags": ["x", "y"]}'))
FROM generate_series(1, 400) AS i \gset
SELECT results_eq($$SELECT tenant, site, tags FROM g WHERE person = 'q1'$$, $$VALUES (2, 'O''Hare', '{x,y}'::text[])$$, 'extra fills columns');
SELECT isnt(answers(), :'alone', 'more people move an answer');
SELECT is(answers('{"tenant": 1}'), :'alone', 'but not those that among hides');
SELECT is(answers('{"site": ["a", "b", null]}'), :'alone', 'by a list, which may hold null');
SELECT is(named('g', face('q1', 2), '{"site": "O''Hare", "tenant": [2]}'), 'q1', 'a value is text');
SELECT is(answers('{"tenant": []}'), NULL, 'an empty list keeps nobody');

CREATE ROLE tenant;
GRANT SELECT, INSERT, TRIGGER ON g TO tenant;
ALTER TABLE g ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON g USING (tenant = 1);
SELECT extnamespace::regnamespace AS home FROM pg_extension WHERE extname = 'face_gaussian' \gset
SET LOCAL ROLE tenant;
SELECT is(answers(), :'alone', 'nor those that a policy hides');
SELECT throws_ok($$SELECT face_enroll_vector('g', 'q1', face('q1', 1))$$, '23505', NULL, 'another tenant''s row is an error, not NULL');
CREATE OR REPLACE TRIGGER face_gallery BEFORE INSERT ON g FOR EACH ROW EXECUTE FUNCTION :home.face_gallery_trigger('mine', '{"identify_threshold": 9}');
CREATE TRIGGER a_first BEFORE INSERT ON g FOR EACH ROW EXECUTE FUNCTION :home.face_gallery_trigger('mine', '{"identify_threshold": 9}');
SELECT is((face_configure('g')).identify_threshold, NULL, 'the privilege TRIGGER changes no setting');
RESET ROLE;
DROP TRIGGER a_first ON g;
CREATE OR REPLACE TRIGGER face_gallery BEFORE INSERT ON g FOR EACH ROW EXECUTE FUNCTION :home.face_gallery_trigger('mine', 'mine', 'external');

SELECT throws_ok($$SELECT face_enroll_vector('g', 'q1', face('q1', 1), extra => '{"tenant": 1}')$$, '23505', NULL, 'so is one with other columns');
ALTER TABLE g DROP CONSTRAINT g_person_digest_key, ADD UNIQUE (person, digest, tenant);
SELECT isnt(face_enroll_vector('g', 'q1', face('q1', 1), extra => '{"tenant": 3}'), NULL, 'until the key allows it');
DELETE FROM g WHERE tenant <> 1;
SELECT is(answers(), :'alone', 'dead rows move nothing');
ANALYZE g;
CLUSTER g USING g_person_digest_tenant_key;
SELECT is(answers(), :'alone', 'nor do statistics, or the rows'' order');

SELECT face_enroll_vector('g', U&'Jose\0301', face('José', 1)) AS jose \gset
SELECT is(named('g', face('José', 2)), U&'Jos\00E9', 'a name''s accents are composed');
INSERT INTO g (person, feature) VALUES (U&'Jose\0301', face('José', 3));
SELECT is(count(*), 1::bigint, 'a row that has them apart is the same person') FROM face_match_vector('g', face('José', 2), 5) WHERE person LIKE 'Jos%';
SELECT is(face_forget('g', U&'Jos\00E9'), 2::bigint, 'and is forgotten too');

ALTER TABLE g ALTER person TYPE varchar(6);
SELECT is(answers(), :'alone', 'a person may be varchar');
SELECT is(face_forget('g', 'p100 and more'), 0::bigint, 'and a longer name is nobody');
SELECT face_enroll_vector('g', 'ann', face('ann', 3)) \gset
SELECT results_eq($$SELECT probes, members_missed FROM face_evaluate('g')$$, 'VALUES (2::bigint, 0::float8)', 'face_evaluate follows the settings');
SELECT face_configure('g', identify_threshold => 0.01) \gset
SELECT is((face_evaluate('g')).members_missed, 1::float8, 'when they are too strict too');

SELECT face_calibrate('g') AS clean \gset
INSERT INTO g (person, feature) SELECT 'alias', feature FROM g WHERE person IN ('ann', 'p1');
SELECT cmp_ok(abs(face_calibrate('g') - :clean), '<', 0.02::float8, 'calibration withstands photos under a second name');
SELECT is(named('g', face('p9', 2)), 'p9', 'and still names members');
SELECT set_eq($$SELECT person FROM face_suspects('g')$$, ARRAY['alias'], 'face_suspects finds the second name');

PREPARE untyped AS SELECT person FROM face_nearest($1, $2, $3);
SELECT results_eq(format('EXECUTE untyped(''g'', %L, 1)', 'mine:' || face('p9', 2)), ARRAY['p9'], 'face_nearest takes untyped parameters');
SELECT lives_ok('PREPARE ' || split_part(call, '(', 1) || ' AS SELECT ' || call, 'as does ' || call)
FROM unnest(ARRAY['face_create_gallery($1, $2, $3)', 'face_enroll($1, $2, $3, $4, $5, $6)', 'face_enroll_vector($1, $2, $3, $4, $5)',
                  'face_forget($1, $2)', 'face_identify($1, $2, $3)', 'face_identify_all($1, $2, $3)', 'face_match($1, $2, $3, $4)',
                  'face_match_vector($1, $2, $3, $4)', 'face_verify($1, $2, $3)', 'face_login($1, $2, $3)', 'face_calibrate($1, $2)',
                  'face_configure($1, $2, $3, $4, $5, $6, $7, $8)', 'face_suspects($1, $2)', 'face_neighbours($1, $2, $3)']) AS call;

COMMENT ON TRIGGER face_gallery ON g IS NULL;
SELECT throws_like($$SELECT named('g', face('p9', 2))$$, '%lost its settings', 'a gallery without its settings names nobody');
SELECT is((face_configure('g', reset_thresholds => true)).method, 'mine', 'until its owner starts again');

SELECT is(name::regclass, gallery, name || ' finds the gallery that it made')
FROM unnest(ARRAY['AcmeStaff', 'my-gallery', 'Public.Other', '"My Staff"', '"v1.2"', 'Équipe']) AS name, face_create_gallery(name, 'mine', 3) AS gallery;
SELECT isnt((error_of(format('SELECT face_create_gallery(%L, ''mine'', 3)', name))).state, NULL, quote_nullable(name) || ' is refused')
FROM unnest(ARRAY['typo.staff', 'My Team', '123', '-', '', '""', 'pg_class', 'a.b.c.d', NULL]) AS name;

SELECT * FROM finish();
ROLLBACK;
