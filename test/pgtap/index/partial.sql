-- Indexes of some of the rows, of an expression, and of several columns.
\ir support/begin.psql

CALL add_items(1000);
CALL add_probes(3);
ALTER TABLE items ADD tenant integer GENERATED ALWAYS AS (nullif(id % 5, 0)) STORED;

\set one_tenant 'SELECT id, v <-> $1 FROM items WHERE tenant = 2 ORDER BY 2'
\set one_tenant_within 'SELECT id, v <-> $1 FROM items WHERE tenant = 2 AND face_within(v, $1, (SELECT 1.5 * radius_of_ten($1))) ORDER BY id'

CREATE INDEX partial ON items USING :method (v) WHERE tenant = 2;
CALL add_items(300);
SELECT every_operator_agrees(:'one_tenant', 'a partial index');
SELECT agrees(:'one_tenant_within', 'a partial index, within a radius');
DROP INDEX partial;

CREATE INDEX expression ON items USING :method ((CASE WHEN tenant = 2 THEN v END));
SELECT every_operator_agrees('SELECT id, CASE WHEN tenant = 2 THEN v END <-> $1 FROM items ORDER BY 2',
                             'an index of an expression');
DROP INDEX expression;

\if :is_gist
  CREATE EXTENSION btree_gist;
  CREATE INDEX tenant_first ON items USING gist (tenant, v);
  CALL add_items(300);
  SELECT every_operator_agrees(:'one_tenant', '(tenant, v)');
  SELECT agrees(:'one_tenant_within', '(tenant, v), within a radius');
  SELECT every_search_agrees('(tenant, v), for all tenants');
  SELECT ok(node ?& '{Index Cond,Order By}', 'one scan finds the tenant and orders its rows')
  FROM (SELECT) always LEFT JOIN index_scans(:'one_tenant' || ' LIMIT 1', sample()) node ON true;
  DROP INDEX tenant_first;

  CREATE INDEX tenant_last ON items USING gist (v, tenant);
  CALL add_items(300);
  SELECT every_operator_agrees(:'one_tenant', '(v, tenant)');
  DROP INDEX tenant_last;

  -- Both columns are ours, so the build is sorted on any server.
  ALTER TABLE items ADD other :base_type;
  UPDATE items SET other = stock.v FROM stock WHERE place = 8000 - id;
  CREATE INDEX two_values ON items USING gist (other, v);
  SELECT every_search_agrees('(other, v)');
\else
  SELECT throws_ok(format('CREATE INDEX ON items USING %I (v, v)', method()), '0A000', NULL,
                   'a second column is refused');
\endif

SELECT * FROM finish();
