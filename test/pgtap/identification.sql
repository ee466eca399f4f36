-- Who is named and who is not, on the London set.
\ir support/face_data.psql
\if :has_face_data
\ir support/begin.psql
\ir support/london.psql
SELECT no_plan();

SELECT face_create_gallery('everyone', 'gaussian'), face_create_gallery('half', 'gaussian') \gset
SELECT count(face_enroll('everyone', person, image)) FROM photos WHERE name = 'neutral.jpg' \gset
INSERT INTO half SELECT * FROM everyone WHERE id % 2 = 0;
CREATE TABLE probes AS SELECT person, image, face_embed(image) AS feature FROM photos WHERE name = 'smiling.jpg';

SELECT cmp_ok(count(*)::integer, '>=', 92, 'nine members in ten are recognised')
FROM probes, face_identify('everyone', image) AS named WHERE named.person = probes.person;
SELECT cmp_ok(count(*)::integer, '<=', 1, 'at most one stranger of 51 gets a name')
FROM probes, face_identify('half', image) WHERE probes.person NOT IN (SELECT person FROM half);
CREATE VIEW false_claims AS
  SELECT count(*) FILTER (WHERE face_verify('everyone', claimed, image))::integer AS passed
  FROM (SELECT image, (SELECT person FROM everyone WHERE person <> probes.person ORDER BY feature <-> probes.feature LIMIT 1) AS claimed
        FROM probes) AS likeliest;
SELECT passed AS passed_by_default FROM false_claims \gset
SELECT cmp_ok(:passed_by_default, '<=', 10, 'of 10,302 false claims, at most 0.1% pass, even if each picks the likeliest');

SELECT cmp_ok(face_calibrate('everyone', 0.3), '>', face_calibrate('everyone', 0.01), 'calibration follows the rate');
SELECT face_calibrate('everyone', 0.3) \gset
SELECT is((face_configure('everyone')).false_accept, 0.3::float8, 'and sets it');
SELECT cmp_ok(passed, '>', :passed_by_default + 20, 'and moves verification too') FROM false_claims;
SELECT face_calibrate('everyone', 0.01) \gset
DROP VIEW false_claims;
SELECT throws_like($$SELECT face_calibrate('everyone', 0.001)$$, 'too little data%');

INSERT INTO everyone (person, feature) SELECT person, feature FROM probes;
SELECT results_eq($$SELECT probes, rank_1 > 0.98, equal_error_rate < 0.01 FROM face_evaluate('everyone')$$,
                  'VALUES (204::bigint, true, true)', 'face_evaluate leaves each photo out');
INSERT INTO everyone (person, source, feature) VALUES ('002', 'wrong', face_embed(form('clean.png')));
SELECT results_eq($$SELECT source, other_person, reason FROM face_suspects('everyone') LIMIT 1$$, $$VALUES ('wrong', '001', 'other_person')$$,
                  'a mislabelled photo is the first suspect');
UPDATE everyone SET person = person || ' again' WHERE id % 7 = 0;
SELECT cmp_ok(count(*)::integer, '>', 25, 'people under two names are found, of 29') FROM face_suspects('everyone')
WHERE reason = 'duplicate_person' AND left(person, 3) = left(other_person, 3);
SELECT results_eq($$SELECT id FROM face_neighbours('everyone', ids => '{5}')$$, ARRAY[5::bigint], 'one photo''s neighbours can be asked for');
UPDATE everyone SET person = left(person, 3);
DELETE FROM everyone WHERE source = 'wrong';

-- Enough rows for lists, most of them one person's.
INSERT INTO everyone (person, feature) SELECT person, feature FROM probes, generate_series(1, 4000) WHERE person = '001';
REINDEX TABLE everyone;
ANALYZE everyone;
CREATE TABLE expected AS
  SELECT person, min(feature <-> face_embed(smiling('001'))) AS distance FROM everyone GROUP BY 1 ORDER BY 2 LIMIT 5;
SELECT results_eq($$SELECT * FROM face_identify('everyone', smiling('001'), 5)$$, 'TABLE expected',
                  'the top k are different people, however many photos one has');
SELECT is(count(*), 102::bigint, 'or all that there are') FROM face_identify('everyone', smiling('001'), 2147483647);
SELECT cmp_ok(pg_stat_get_xact_numscans('everyone_feature_idx'::regclass), '>', 0::bigint, 'the index was searched');

SET LOCAL face_gaussian.recall = 0;
SELECT is(named.person, probes.person, 'an approximate search still names ' || probes.person)
FROM (SELECT * FROM probes ORDER BY person LIMIT 5) AS probes LEFT JOIN face_identify('everyone', image) AS named ON true;
SELECT is(current_setting('face_gaussian.recall'), '0', 'and leaves the setting alone');

SELECT * FROM finish();
ROLLBACK;
\endif
