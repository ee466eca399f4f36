-- What format 1 stored still opens, and a photo still gives the features that were stored then.
\ir support/begin.psql
\ir support/portraits.psql
\ir support/models.psql
\ir ../formats/stored_bytes.psql
SELECT no_plan();

CREATE TABLE fixture (type text, text text, wire text, stored text, origin text);
\copy fixture FROM 'test/formats/values-1.tsv'
SELECT is(count(DISTINCT type), 4::bigint, 'there are values of every type') FROM fixture;

CREATE FUNCTION holds(condition text, value fixture) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  answer boolean;
BEGIN
  EXECUTE format('SELECT %s FROM (SELECT as_%s(decode($1.stored, ''hex'')) AS stored) AS old, hopper() AS image', condition, value.type)
    INTO answer USING value;
  RETURN answer;
END $$;

SELECT ok(holds(format('stored = $1.text::%1$s AND %1$s_send(stored) = decode($1.wire, ''hex'')', type), fixture),
          format('the stored, text and binary forms of %s agree', origin))
FROM fixture;

-- Another processor or decoder may move a landmark by a fraction of a pixel. docs/operations.md states these.
SELECT ok(holds(format('stored <-> %s <= %s', origin, tolerance), fixture), origin || ' is as it was')
FROM fixture, LATERAL (SELECT CASE WHEN origin ~ '::facevector' THEN 3 WHEN origin ~ 'embed|texture' THEN 0.1 ELSE 0.25 END) AS limits (tolerance)
WHERE origin ~ 'image' AND (origin !~ 'resnet' OR :'has_resnet');

SELECT is((SELECT as_facefeature(decode(stored, 'hex'))::facevector <-> tangents.text::facevector < 1e-3 FROM fixture WHERE origin || '::facevector' = tangents.origin),
          true, 'the tangent coordinates of ' || origin || ' are as they were')
FROM fixture AS tangents WHERE origin ~ '::facevector$' AND origin ~ 'image';
SELECT is(lda_classify(text::facemodel, '[9,81,1]'), '2', 'a stored model classifies') FROM fixture WHERE origin ~ 'lda_fit';

-- The dump names the schema that the extension was in.
\set dump `cat test/formats/gallery-1.sql`
SELECT regexp_replace(:'dump', 'public\.(face)', extnamespace::regnamespace || '.\1', 'g')
FROM pg_extension WHERE extname = 'face_gaussian' \gexec
SELECT is((SELECT person FROM face_identify('staff', hopper())), 'Grace Hopper', 'a dumped gallery identifies');
SELECT results_eq($$SELECT verify_threshold, tries_per_minute FROM face_configure('staff')$$, 'VALUES (0.5::float8, 3)', 'and has its settings');
SELECT is(face_enroll('staff', 'new', collins()), 3::bigint, 'and enrols');

SELECT * FROM finish();
ROLLBACK;
