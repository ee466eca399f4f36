-- The scans of several indexes are merged, and one of them is empty.
\ir support/begin.psql

DROP TABLE items;
CREATE TABLE items (id serial, v :base_type) PARTITION BY RANGE (id);
CREATE TABLE built PARTITION OF items FOR VALUES FROM (1) TO (800);
CREATE TABLE inserted PARTITION OF items FOR VALUES FROM (800) TO (9000);
CREATE TABLE unused PARTITION OF items DEFAULT;

CALL add_items(799);
CREATE INDEX ON items USING :method (v);
CALL add_items(700);
INSERT INTO items (v) VALUES (NULL);
CALL add_probes(3);

SELECT every_search_agrees('three partitions');
SELECT every_operator_agrees('SELECT id, v <-> $1 FROM items WHERE id BETWEEN 1 AND 700 ORDER BY 2 LIMIT 10',
                             'pruned to one');

SET enable_seqscan = off;
SET enable_sort = off;
SELECT is(count(*), 3::bigint, 'each partition uses its own index') FROM index_scans(:'nearest_ten', sample());

SELECT * FROM finish();
