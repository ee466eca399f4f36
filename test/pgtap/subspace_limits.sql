-- A fit keeps to maintenance_work_mem, and can be cancelled.
\ir support/begin.psql
\ir support/vectors.psql
SELECT no_plan();

CREATE TABLE wide AS SELECT * FROM random_rows(100, 4000);
CREATE TABLE tall AS SELECT * FROM random_rows(1000, 250);
CREATE TABLE crowd AS SELECT * FROM random_rows(4000, 30, 4000);

CREATE FUNCTION error_within(memory text, statement text) RETURNS text LANGUAGE sql AS $$
  SELECT set_config('maintenance_work_mem', memory, true);
  SELECT state || ' ' || message FROM error_of(statement);
$$;

CREATE TABLE refusals AS
SELECT statement, error, substring(error, 'needs (\d+) MB')::integer AS megabytes
FROM unnest(ARRAY['SELECT pca_fit(v) FROM wide', 'SELECT lda_fit(v, label) FROM wide',
                  'SELECT pca_fit(v) FROM tall', 'SELECT lda_fit(v, label) FROM crowd',
                  'SELECT face_error_rates(i, i % 2 = 0) FROM generate_series(1, 300000) i']) statement,
     error_within('1MB', statement) error;

SELECT matches(error, '^54000 .* needs \d+ MB, but maintenance_work_mem is 1 MB',
               statement || ' is refused') FROM refusals;
SELECT is(error_within(megabytes || 'MB', statement), NULL, statement || ' runs in what it asked for')
FROM refusals;
SELECT is(error_within(megabytes - 1 || 'MB', statement) ~ '^54000', true, statement || ' and no less')
FROM refusals;
SELECT is(error_within('1MB', 'SELECT lda_fit(v, label) FROM random_rows(30000, 20)'), NULL,
          'streamed rows take no memory');

-- Few rows of many dimensions are read in a moment, and leave all the work to the final function.
-- nextval is evaluated straight after that returns, and is not rolled back.
CREATE TABLE slow AS SELECT * FROM random_rows(1500, 1501);
CREATE SEQUENCE rows_read;
CREATE SEQUENCE returns;
SET LOCAL maintenance_work_mem = '1GB';

SET LOCAL statement_timeout = '500ms';
SELECT state FROM error_of($$SELECT lda_fit(v, label || sign(nextval('rows_read'))), nextval('returns')
                             FROM slow$$) \gset
RESET statement_timeout;
SELECT is(:'state'::text, '57014', 'statement_timeout cancels a fit');
SELECT is(currval('rows_read'), 1500::bigint, 'that has read its rows');
SELECT ok(NOT is_called, 'before it ends') FROM returns;
SELECT isnt(pca_fit(v, 2), NULL, 'the connection still works') FROM wide;

SELECT * FROM finish();
ROLLBACK;
