-- A concurrent build takes in the changes that are made while it scans the table.
\ir support/begin.psql
\ir support/gate.psql

CALL add_items(4000);
CALL add_probes(2);

-- On both sides of the gate.
CREATE PROCEDURE change_rows(remainder integer) LANGUAGE sql AS $$
  CALL add_items(300);
  DELETE FROM items WHERE id % 20 = remainder;
  UPDATE items SET v = sample() WHERE id % 20 = remainder + 1;
$$;

\set gated_rows 'SELECT id, v <-> $1 FROM items WHERE passes_gate(id) ORDER BY 2'

CALL build_up_to_gate(format('CREATE INDEX CONCURRENTLY gated ON items USING %I (v)
                              WHERE passes_gate(id)', method()));
CALL change_rows(1);
CALL finish_build();
SELECT every_operator_agrees(:'gated_rows', 'CREATE INDEX CONCURRENTLY');

CALL build_up_to_gate('REINDEX INDEX CONCURRENTLY gated');
CALL change_rows(3);
CALL finish_build();
SELECT every_operator_agrees(:'gated_rows', 'REINDEX CONCURRENTLY');

SELECT * FROM finish();
