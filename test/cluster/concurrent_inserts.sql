-- Connections that race to fill the same pages of an empty index lose no row.
\ir support/begin.psql

CALL add_probes(2);
CREATE INDEX ON items USING :method (v);

CREATE VIEW writers AS SELECT 'writer' || number AS name FROM generate_series(1, 4) number;
SELECT format('CALL connect(%L)', name) FROM writers \gexec
SELECT format('CALL launch(%L, ''CALL add_items(2000)'')', name) FROM writers \gexec
SELECT format('CALL await(%L)', name) FROM writers \gexec

SELECT is(count(*), 8000::bigint, 'every writer committed') FROM items;
SELECT every_search_agrees('four writers');

SELECT * FROM finish();
