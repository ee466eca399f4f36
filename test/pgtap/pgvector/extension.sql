-- pgvector shares a schema with this extension, and face_gaussian_pgvector joins the two.
\ir ../support/begin.psql
CREATE EXTENSION vector;
\ir ../support/vectors.psql
SELECT no_plan();

SELECT is(vector_norm('[3,4]') + vector_dims('[1]'::vector), 6::float8, 'pgvector''s functions still take a bare literal');
SELECT throws_ok('CREATE TABLE t (v vector); CREATE INDEX ON t USING faceknn (v)', '42704', NULL, 'the index waits for the second extension');

CREATE SCHEMA trapped;
CREATE TYPE trapped.halfvec AS (x integer);
CREATE CAST (vector AS trapped.halfvec) WITH INOUT;
SELECT throws_ok('CREATE EXTENSION face_gaussian_pgvector SCHEMA trapped', NULL, NULL, 'another type cannot stand in for pgvector''s');
DROP TYPE trapped.halfvec CASCADE;
CREATE OPERATOR trapped.<-> (LEFTARG = vector, RIGHTARG = vector, FUNCTION = l1_distance);
SELECT throws_like('CREATE EXTENSION face_gaussian_pgvector SCHEMA trapped', '%stands in the way%', 'nor another operator');

CREATE EXTENSION face_gaussian_pgvector;
SELECT is_empty($$
  SELECT pg_describe_object(classid, objid, 0) FROM pg_depend JOIN pg_extension ON pg_extension.oid = refobjid
  WHERE extname = 'face_gaussian_pgvector' AND deptype = 'e' AND obj_description(objid, classid::regclass::name) IS NULL
    AND NOT EXISTS (SELECT FROM pg_type WHERE typarray = objid AND classid = 'pg_type'::regclass)
$$, 'every object has a comment');

CREATE TABLE both_kinds AS SELECT v AS ours, v::vector AS theirs FROM random_rows(20, 39);
SELECT ok(every(theirs::real[] = ours::real[] AND theirs::facevector = ours), 'vector, there and back') FROM both_kinds;
SELECT ok(every(ours::halfvec = theirs::halfvec AND ours::halfvec::facevector::real[] = theirs::halfvec::real[]), 'halfvec too')
FROM both_kinds;
SELECT is('[6e-8,-65504,0]'::halfvec::facevector, '[5.9604645e-8,-65504,0]', 'at its extremes');
SELECT ok(every(theirs::text::facevector = ours AND ours::text::vector = theirs), 'each reads the other''s text') FROM both_kinds;
SELECT is('model:[1,2]'::facevector::vector, '[1,2]', 'a prefix is dropped');
SELECT throws_ok($$SELECT '[1,2]'::facevector::vector(3)$$, '22000', NULL, 'a length is checked');
SELECT throws_ok($$SELECT '[1,2]'::halfvec::facevector(3)$$, '22000', NULL, 'both ways');
SELECT throws_ok('SELECT array_fill(1, ARRAY[16001])::facevector::vector', '54000', NULL, 'and so is pgvector''s limit');
SELECT throws_ok($$SELECT '[1e5]'::facevector::halfvec$$, '22003', NULL, 'and a half''s range');

CREATE VIEW pairs AS
SELECT a.ours AS a, b.ours AS b, a.theirs AS x, b.theirs AS y FROM both_kinds a JOIN both_kinds b ON a.ours <> b.ours;
SELECT ok(every(near(a <-> b, x <-> y)), '<-> means the same') FROM pairs;
SELECT ok(every(near(a <=> b, x <=> y)), '<=> means the same') FROM pairs;
SELECT ok(every(near(a <+> b, x <+> y)), '<+> means the same') FROM pairs;
SELECT ok(every(abs((a <#> b) - (x <#> y)) < 1e-6 * vector_norm(x) * vector_norm(y)), '<#> means the same') FROM pairs;
SELECT ok(every((a + b)::vector = x + y AND (a - b)::vector = x - y), 'so do + and -') FROM pairs;
SELECT ok(avg(ours)::vector = avg(theirs) AND (sum(ours)::vector <-> sum(theirs)) < 1e-5 * vector_norm(sum(theirs)), 'and avg and sum')
FROM both_kinds;
SELECT is(('[0,0]'::vector <=> '[1,1]'::halfvec)::text, 'NaN', 'a mix of pgvector''s types still takes its operator');

SELECT face_create_gallery('members', 'theirs', 39) \gset
SELECT count(face_enroll_vector('members', ours::text, theirs)) FROM both_kinds \gset
SELECT face_configure('members', identify_threshold => 0.01) \gset
SELECT ok(every(person = ours::text AND is_match), 'a gallery takes their values') FROM both_kinds, face_match_vector('members', theirs::halfvec);

SET LOCAL enable_seqscan = off;
CREATE FUNCTION plan_with(definition text, ordering text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  plan jsonb;
BEGIN
  EXECUTE format('CREATE INDEX tried ON both_kinds USING faceknn (%s)', definition);
  EXECUTE format('EXPLAIN (FORMAT json) SELECT FROM both_kinds ORDER BY %s <#> %L', ordering, (SELECT theirs FROM both_kinds LIMIT 1)) INTO plan;
  DROP INDEX tried;
  RETURN plan #>> '{0,Plan,Index Name}';
END $$;
SELECT is(plan_with(format('(%s) %s_%s_ops', value, type, distance), value), 'tried', format('%s_%s_ops serves every distance', type, distance))
FROM (VALUES ('vector', 'theirs'), ('halfvec', 'theirs::halfvec(39)')) AS types (type, value), unnest('{l2,cosine,ip,l1}'::text[]) AS distance;

SELECT * FROM finish();
ROLLBACK;
