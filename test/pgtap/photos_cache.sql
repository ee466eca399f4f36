-- A probe photo is extracted once a query, and never mistaken for another.
\ir support/begin.psql
\ir support/log.psql
\ir support/portraits.psql
SELECT plan(13);

CREATE FUNCTION extractions_in(statement text) RETURNS integer
RETURN times_logged('extracting a face', statement);

-- The same photo in bytes that no cache has seen, since decoders ignore what follows the picture.
CREATE FUNCTION padded(image bytea, padding integer) RETURNS bytea LANGUAGE sql IMMUTABLE
  RETURN image || decode(repeat('00', padding), 'hex');

CREATE FUNCTION volatile_photo(padding integer) RETURNS bytea LANGUAGE plpgsql VOLATILE AS $$
BEGIN
  RETURN padded(hopper(), padding);
END $$;

CREATE TABLE truth AS
  SELECT person, feature, landmarks, padded(image, 1000000 - length(image)) AS image
  FROM photos, face_detect(image);
CREATE TABLE faces AS SELECT person, feature FROM truth, generate_series(1, 25);

SELECT is(extractions_in('SELECT face_extract(volatile_photo(n)) FROM generate_series(1, 3) AS n'),
          3, 'different photos are each extracted');

SET LOCAL plan_cache_mode = force_generic_plan;
PREPARE nearest(bytea) AS SELECT person FROM faces ORDER BY feature <-> face_extract($1) LIMIT 1;
SELECT is(extractions_in('EXECUTE nearest(padded(hopper(), 4))'), 1,
          'a generic plan extracts its probe once');
SELECT results_eq('EXECUTE nearest(collins())', ARRAY['Eileen Collins'], 'and takes a new probe');
SELECT results_eq('EXECUTE nearest(hopper())', ARRAY['Grace Hopper'], 'and another');

SELECT is(extractions_in('SELECT * FROM faces ORDER BY feature <-> face_extract(volatile_photo(5))'),
          1, 'a volatile probe is extracted once');
SELECT is(extractions_in('SELECT * FROM faces ORDER BY feature <-> face_try_extract(volatile_photo(6))'),
          1, 'by face_try_extract too');
SELECT is(extractions_in('SELECT * FROM faces ORDER BY feature <-> face_try_extract(blank_photo(99, 99))'),
          1, 'even when it has no face');
SELECT is(extractions_in($$SELECT * FROM faces ORDER BY feature::facevector::real[]::facevector
                                                        <-> face_pixels(volatile_photo(7), 15, 15)$$),
          1, 'and face_pixels decodes its probe once');

-- truth's photos have one length, and end in the same bytes.
CREATE VIEW by_turns AS
  SELECT truth.* FROM generate_series(1, 2) AS turn, truth ORDER BY turn, person OFFSET 0;

SELECT results_eq('SELECT face_extract(image) FROM by_turns', 'SELECT feature FROM by_turns',
                  'photos of equal length each get their own face');

SELECT results_eq(
  $$SELECT nearest.person FROM by_turns, LATERAL (
      SELECT person FROM faces ORDER BY feature <-> face_extract(by_turns.image) LIMIT 1) AS nearest$$,
  'SELECT person FROM by_turns', 'each LATERAL probe finds its own person');

CREATE FUNCTION extracted_in_a_loop() RETURNS SETOF facefeature LANGUAGE plpgsql AS $$
DECLARE
  probe bytea;
BEGIN
  FOR probe IN SELECT image FROM by_turns LOOP
    RETURN NEXT face_extract(probe);
  END LOOP;
END $$;
SELECT results_eq('SELECT extracted_in_a_loop()', 'SELECT feature FROM by_turns',
                  'a PL/pgSQL loop gets each photo''s own face');

SELECT results_eq(
  $$SELECT face_try_extract(image) IS NULL
    FROM unnest(ARRAY[hopper(), blank_photo(99, 99), hopper()]) AS image$$,
  ARRAY[false, true, false], 'a photo without a face does not inherit one');

SELECT is(count(DISTINCT face_extract_at(hopper(), landmarks)::text), 2::bigint,
          'one photo with other anchors is another feature')
FROM truth;

SELECT * FROM finish();
ROLLBACK;
