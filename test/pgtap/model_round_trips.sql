-- A facemodel survives text and binary, and one that is damaged or forged is refused.
BEGIN;
\ir support/vectors.psql
SELECT no_plan();

CREATE TABLE models AS
SELECT unnest(ARRAY[pca_fit(v), lda_fit(v, 'Zoë ' || label)]) AS model
FROM unnest('{3,500}'::integer[]) dimensions, random_rows(20, dimensions) GROUP BY dimensions;

SELECT ok(every(model::text::facemodel = model), 'through text') FROM models;
SELECT ok(every(received(facemodel_send(model), 'facemodel')::facemodel = model), 'through binary')
FROM models;
SELECT ok(every(model::text = encode(facemodel_send(model), 'hex')), 'the text is the binary in hex')
FROM models;
SELECT is(count(DISTINCT model), 4::bigint, 'only equal models are equal')
FROM (TABLE models UNION ALL TABLE models) twice;

CREATE TABLE forgeries (name text, hex text, problem text);
\copy forgeries FROM 'test/reference/forged_models.tsv' (HEADER)
SELECT hex AS sound FROM forgeries WHERE name = 'sound' \gset
SELECT hex AS unusable FROM forgeries WHERE name = 'unusable' \gset

SELECT is(face_project(:'sound', '[9,5]')::real[], '{6}', 'a model written elsewhere projects');
SELECT is(lda_classify(:'sound', '[9,5]'), 'bob', 'and classifies');

SELECT throws_matching(format('SELECT %L::facemodel', hex), problem, name || ', as text')
FROM forgeries WHERE problem IS NOT NULL;
SELECT throws_matching(format('SELECT received(%L, %L)', decode(hex, 'hex'), 'facemodel'), problem,
                       name || ', as binary')
FROM forgeries WHERE problem IS NOT NULL;

SELECT throws_ok(format('SELECT face_reconstruct(%L, %L)', :'unusable', '[1]'), '22000', NULL,
                 'an axis of zeros gives an error, not NaN');
SELECT throws_like(format('SELECT lda_classify(%L, %L)', :'unusable', '[1,2]'),
                   'invalid byte sequence%', 'a label that is not UTF-8 never becomes text');

SELECT throws_ok(format('SELECT %L::facemodel', encode(damaged, 'hex')), '22P03', NULL,
                 format('%s at byte %s', damage, i))
FROM decode(:'sound', 'hex') bytes, generate_series(0, length(bytes) - 1) i, LATERAL (VALUES
  ('cut', substr(bytes, 1, i)), ('changed', set_byte(bytes, i, get_byte(bytes, i) # 16))
) AS damages (damage, damaged);

SELECT * FROM finish();
ROLLBACK;
