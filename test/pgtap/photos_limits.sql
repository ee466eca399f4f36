-- Photos that are too large or too slow are stopped, and the connection lives on.
\ir support/begin.psql
\ir support/portraits.psql
SELECT plan(8);

SELECT matches(state || ' ' || message, '^54.*128 MB', 'a photo over 128 MB is refused')
FROM error_of($$SELECT face_extract(hopper() || repeat('x', 128 << 20)::bytea)$$);
SELECT is(face_try_extract(hopper() || repeat('x', 128 << 20)::bytea), NULL,
          'which is the photo''s fault');
SELECT matches(state || ' ' || message, '^54.*210 megapixels',
               'a header that claims over 210 megapixels is refused')
FROM error_of($$SELECT face_extract(E'P5\n15000 15000\n255\nxxxx')$$);

-- nextval is evaluated straight after face_detect returns, and is not rolled back. So it tells a
-- call that was stopped from one that ran to its end, only for the executor to see the timeout.
CREATE SEQUENCE returns;
CREATE TABLE large (image bytea);
ALTER TABLE large ALTER image SET STORAGE EXTERNAL;
INSERT INTO large VALUES (blank_photo(10000, 10000));

SELECT face_detect(hopper()) AS face, nextval('returns') \gset
SELECT currval('returns') AS returns_before \gset
SELECT cmp_ok(:returns_before, '>', 0, 'a call that ends is counted');

SET LOCAL statement_timeout = '400ms';
SELECT state FROM error_of($$SELECT face_detect(image), nextval('returns') FROM large$$) \gset
RESET statement_timeout;
SELECT is(:'state'::text, '57014', 'statement_timeout cancels a long face_detect');
SELECT is(currval('returns'), :returns_before::bigint, 'before it ends');

SET LOCAL statement_timeout = '50ms';
SELECT state FROM error_of('SELECT face_try_extract(image) FROM large') \gset
RESET statement_timeout;
SELECT is(:'state'::text, '57014', 'face_try_extract does not swallow a timeout');

SELECT isnt(face_extract(collins()), NULL, 'the connection still works');

SELECT * FROM finish();
ROLLBACK;
