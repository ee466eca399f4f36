-- pgvector shares a database with this extension, and vectors pass between them through real[].
SELECT count(*) = 0 AS is_absent FROM pg_available_extensions WHERE name = 'vector' \gset
\if :is_absent
  \echo '1..0 # SKIP this server has no pgvector'
  \quit
\endif

BEGIN;
CREATE EXTENSION vector;
\ir support/vectors.psql
SELECT plan(5);

CREATE TABLE both_kinds AS SELECT v AS ours, v::real[]::vector AS theirs FROM random_rows(20, 39);

SELECT ok(every(theirs::real[]::facevector = ours), 'there and back through real[]') FROM both_kinds;
SELECT ok(every(theirs::text::facevector = ours AND ours::text::vector = theirs),
          'each reads the other''s text') FROM both_kinds;

CREATE VIEW pairs AS
SELECT a.ours AS a, b.ours AS b, a.theirs AS x, b.theirs AS y
FROM both_kinds a JOIN both_kinds b ON a.ours <> b.ours;
SELECT ok(every(near(a <-> b, x <-> y)), '<-> means the same') FROM pairs;
SELECT ok(every(near(a <=> b, x <=> y)), '<=> means the same') FROM pairs;
SELECT ok(every(near(a <+> b, x <+> y)), '<+> means the same') FROM pairs;

SELECT * FROM finish();
ROLLBACK;
