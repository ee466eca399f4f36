-- Every form of a facevector gives back the same value, and bad binary input is refused.
BEGIN;
\ir support/vectors.psql
SELECT no_plan();

CREATE TABLE vectors AS
SELECT name, (name || random_vector(dimensions, scale))::facevector AS v
FROM unnest(ARRAY['', 'a:', '7-Up_2.0:', repeat('n', 63) || ':']) name,
     (VALUES (1, 1), (2, 3.4e38), (3, 1e-43), (29, 1e-10), (225, 1e10), (65535, 1))
       AS shapes (dimensions, scale);

SET extra_float_digits = -5;
SELECT ok(every(v::text::facevector = v AND starts_with(v::text, name || '[')), 'through text')
FROM vectors;
SELECT ok(every(received(facevector_send(v), 'facevector')::facevector = v), 'through binary')
FROM vectors;
SELECT ok(every((v::real[]::facevector = v) = (name = '')), 'through an array, which has no name')
FROM vectors;
SELECT is(facevector_send('ab:[1,-2]'), '\x01026162000000023f800000c0000000', 'the binary layout');

INSERT INTO vectors VALUES ('', '[0]'), ('', '[-0]');
SET enable_hashagg = off;
SELECT is(count(*), 25::bigint, 'sorting finds equal vectors')
FROM (TABLE vectors UNION TABLE vectors) once;
SET enable_hashagg = on;
SET enable_sort = off;
SELECT is(count(*), 25::bigint, 'and so does hashing') FROM (TABLE vectors UNION TABLE vectors) once;

SELECT throws_ok(format('SELECT received(%L, %L)', substr(bytes, 1, kept), 'facevector'), '22P03',
                 'invalid binary facevector: it is cut short', format('only %s bytes', kept))
FROM facevector_send('ab:[1,2]') bytes, generate_series(0, length(bytes) - 1) kept;

SELECT throws_ok(format('SELECT received(%L, %L)', bytes, type), state, message, message)
FROM facevector_send('ab:[1,2]') good, LATERAL (VALUES
  (good || '\x00', 'facevector', '22P03', 'incorrect binary data format'),
  (set_byte(good, 0, 2), 'facevector', '22P03', 'invalid binary facevector: unknown format 2'),
  (set_byte(good, 2, 0), 'facevector', '22000', 'invalid model name in a facevector'),
  ('\x0140' || repeat('n', 64)::bytea || substr(good, 5), 'facevector', '22000',
   'invalid model name in a facevector'),
  ('\x010000000000', 'facevector', '22000', 'a facevector must have at least 1 dimension'),
  ('\x0100ffffffff', 'facevector', '54000', 'a facevector cannot have more than 65535 dimensions'),
  (overlay(good PLACING float4send('NaN') FROM 13), 'facevector', '22000',
   'dimension 2: NaN is not allowed'),
  (overlay(good PLACING float4send('-infinity') FROM 9), 'facevector', '22000',
   'dimension 1: infinite values are not allowed'),
  (good, 'facevector(3)', '22000', 'expected 3 dimensions, not 2')
) AS bad (bytes, type, state, message);

SELECT * FROM finish();
ROLLBACK;
