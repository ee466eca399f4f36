-- Input and output
SELECT ' [ 1, -2.5 ,3e10, -0 ] '::facevector, 'my-model_1.0:[0.1]'::facevector;
SELECT '{1,2}'::real[]::facevector, 'named:[1,2]'::facevector::real[];
SELECT ''::facevector;
SELECT '[]'::facevector;
SELECT '[1,2'::facevector;
SELECT '[1,,2]'::facevector;
SELECT '[1,2] 3'::facevector;
SELECT '[1,NaN]'::facevector;
SELECT '[-Infinity]'::facevector;
SELECT '[1e39]'::facevector;
SELECT ':[1]'::facevector;
SELECT 'my model:[1]'::facevector;
SELECT (repeat('n', 64) || ':[1]')::facevector;
SELECT ('[' || repeat('0,', 65535) || '0]')::facevector;
SELECT '{}'::real[]::facevector;
SELECT '{1,NULL}'::real[]::facevector;
SELECT '{1,NaN}'::real[]::facevector;
SELECT array_fill(0::real, ARRAY[65536])::facevector;

-- Lengths
CREATE TABLE triples (v facevector(3));
SELECT format_type(atttypid, atttypmod) FROM pg_attribute
WHERE attrelid = 'triples'::regclass AND attname = 'v';
INSERT INTO triples VALUES ('[1,2,3]'), ('named:[1,2,3]');
INSERT INTO triples VALUES ('[1,2]');
SELECT '{1,2}'::real[]::facevector(3);
SELECT NULL::facevector(0);
SELECT NULL::facevector(65536);
SELECT NULL::facevector(2, 3);

-- Distances
SET extra_float_digits = -10;
SELECT a <-> b AS euclidean, a <+> b AS cityblock, a <=> b AS cosine, a <%> b AS fuzzy
FROM CAST('[3,0]' AS facevector) a, unnest(ARRAY['[0,4]', '[-3,0]', '[0,0]', NULL]::facevector[]) b;
SELECT v, v = '[1,2,3]' AS equal, v = '[1,2]' AS shorter FROM triples;
SELECT v <-> '[1,2,3]' FROM triples;
SELECT v <=> '[1]' FROM triples;
SELECT facevector_distance('[1]', '[2]', 'manhattan');
SELECT facevector_distance('[1]', '[2]', 'minkowski', 0);
SELECT facevector_distance('[1]', '[2]', 'fuzzy', 'NaN');
SELECT facevector_distance('[1,1]', '[2,5]', 'minkowski', 'infinity');
SELECT fuzzy_membership('[3,-4]'), fuzzy_similarity('[1]', '[-1]', n => 2);
SELECT fuzzy_similarity('[1]', '[2]', n => -1);

DROP TABLE triples;
