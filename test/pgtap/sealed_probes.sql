-- What anyone could send in a sealed probe's place. test/production/shards has the real ones.
\ir support/begin.psql
SELECT no_plan();

CREATE TABLE one AS SELECT '[1]'::facevector AS v;
CREATE INDEX ON one USING faceknn (v);
SET LOCAL enable_seqscan = off;
SELECT ok((error_of(format(query, sealed))).state IN ('22000', '22P03'), format('%s bytes are refused by: %s', length(sealed), query))
FROM unnest(ARRAY['SELECT v <&> %L FROM one', 'SELECT FROM one ORDER BY v <&> %L', 'SELECT FROM one WHERE v <&> %L < 1']) AS query,
     decode('01' || repeat('00', 24), 'hex') AS head, decode(repeat('ab', 100), 'hex') AS noise,
     unnest(ARRAY[''::bytea, head, head || '\x00000000', head || '\x00000001' || noise, head || '\xffffffff' || noise]) AS sealed;

SELECT * FROM finish();
ROLLBACK;
