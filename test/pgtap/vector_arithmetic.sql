-- What pgvector's users expect of a facevector.
\ir support/begin.psql
SELECT no_plan();

CREATE TABLE three (v facevector(3));
SELECT format('INSERT INTO three VALUES (''{1,-2,3}''::%s[])', type)
FROM unnest('{smallint,integer,bigint,real,float8,numeric}'::text[]) AS type \gexec
SELECT results_eq('SELECT v::text, count(*) FROM three GROUP BY v', $$VALUES ('[1,-2,3]', 6::bigint)$$, 'any array of numbers is assigned');
SELECT is('{1e-60,0.1}'::float8[]::facevector, '[0,0.1]', 'a double is rounded, to zero if need be');
SELECT is('{1e-60,0.1}'::numeric[]::facevector, '[0,0.1]', 'and so is a numeric');
SELECT throws_ok(format('INSERT INTO three VALUES (%L::%s[])', numbers, type), '22000', NULL, format('%s[] %s is refused', type, numbers))
FROM unnest('{float8,numeric}'::text[]) AS type, unnest(ARRAY['{1,2}', '{}', '{1,2,NULL}', '{1,2,NaN}', '{1,2,Infinity}', '{1,2,1e39}']) AS numbers;
SELECT throws_ok($$SELECT facevector_from_numbers('{1}'::text[], -1, true)$$, '22023', NULL, 'and so are texts');

SELECT is('m:[1,2]'::facevector + 'm:[10,20]', 'm:[11,22]', '+');
SELECT is('m:[1,2]'::facevector - 'm:[10,2]', 'm:[-9,0]', '-');
SELECT is('[1,2]'::facevector <#> '[3,-4]', 5::float8, '<#> is the product, negated');
SELECT is('[1e30]'::facevector <#> '[1e30]', -(1e30::real::float8 ^ 2), 'and does not overflow');
SELECT throws_ok(format('SELECT %L::facevector %s %L', 'm:[1]', operator, other), '22000', NULL, format('m:[1] %s %s is refused', operator, other))
FROM unnest('{+,-,<#>}'::text[]) AS operator, unnest(ARRAY['[1]', 'm:[1,2]']) AS other;
SELECT throws_like($$SELECT '[3e38]'::facevector + '[3e38]'$$, '%too large%', 'so is a sum that overflows');

SELECT is(facevector_dims('m:[3,4]'), 2, 'facevector_dims');
SELECT is(facevector_norm('m:[3,4]'), 5::float8, 'facevector_norm');
SELECT is(facevector_normalize(given::facevector), unit::facevector, 'facevector_normalize of ' || given)
FROM (VALUES ('m:[3,4]', 'm:[0.6,0.8]'), ('[0,0]', '[0,0]'), ('[1e-45,0]', '[1,0]'), ('[0,-3e38]', '[0,-1]')) AS cases (given, unit);
SELECT is(facevector_prefix('m:[1]') || '/' || facevector_prefix('[1]'), 'm/', 'facevector_prefix');
SELECT is(facevector_with_prefix('m:[1]', 'n-2')::text || facevector_with_prefix('m:[1]', '')::text, 'n-2:[1][1]', 'facevector_with_prefix');
SELECT throws_ok(format('SELECT facevector_with_prefix(''[1]'', %L)', prefix), '22000', NULL, 'a prefix that would not be read back is refused')
FROM unnest(ARRAY['a:b', 'é', repeat('x', 64), repeat('x', 256)]) AS prefix;

SELECT results_eq($$SELECT sum(v)::text, avg(v)::text FROM unnest('{"m:[1,2]",NULL,"m:[2,5]"}'::facevector[]) AS v$$,
                  $$VALUES ('m:[3,7]', 'm:[1.5,3.5]')$$, 'sum and avg keep the prefix, and skip NULL');
SELECT ok(sum(v) IS NULL AND avg(v) IS NULL, 'of no rows they are NULL') FROM three WHERE false;
SELECT is(avg(v), '[3e38]', 'avg does not overflow') FROM unnest('{[3e38],[3e38]}'::facevector[]) AS v;
SELECT throws_ok($$SELECT avg(v) FROM unnest('{m:[1],n:[1]}'::facevector[]) AS v$$, '22000', NULL, 'two models do not mix');
SELECT results_eq('SELECT sum(ARRAY[i]::facevector) OVER (ORDER BY i)::text FROM generate_series(1, 3) AS i', ARRAY['[1]', '[3]', '[6]'], 'as a window');

CREATE TABLE many AS SELECT i % 3000 AS person, facevector_with_prefix(ARRAY[i, 1]::facevector, 'odd') AS v FROM generate_series(1, 30000) AS i;
ANALYZE many;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL parallel_leader_participation = off;
CREATE FUNCTION plan_of(query text) RETURNS SETOF text LANGUAGE plpgsql AS $$ BEGIN RETURN QUERY EXECUTE 'EXPLAIN ' || query; END $$;
SELECT ok(bool_or(line ~ 'Partial Aggregate'), 'workers share an average') FROM plan_of('SELECT avg(v) FROM many') AS line;
SELECT avg(v) AS mean FROM many \gset
SELECT is(:'mean'::facevector, 'odd:[15000.5,1]', 'and agree');
SET LOCAL work_mem = '64kB';
SET LOCAL enable_sort = off;
SELECT count(*) FILTER (WHERE total <> ARRAY[first, 10]::real[]) AS wrong
FROM (SELECT sum(v)::real[] AS total, sum((v::real[])[1]::integer) AS first FROM many GROUP BY person) AS sums \gset
SELECT is(:wrong, 0, 'groups that spill keep their sums');

SELECT * FROM finish();
ROLLBACK;
