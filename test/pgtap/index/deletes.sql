-- Dead rows never make a search come up short, and VACUUM takes no live row with them.
\ir support/begin.psql

CALL add_items(3000);
CALL add_probes(3);
CREATE INDEX ON items USING :method (v);

-- Scattered rows, and a whole neighbourhood, which empties pages.
DELETE FROM items WHERE id IN (
  SELECT id FROM items ORDER BY (v <-> (SELECT v FROM probes WHERE id = 1)) + 0 LIMIT 1500);
DELETE FROM items WHERE id IN (SELECT id FROM items ORDER BY random() LIMIT 1200);
SELECT every_search_agrees('90% deleted');

VACUUM items;
SELECT every_search_agrees('after VACUUM');

CALL add_items(500, population => 1);
SELECT every_search_agrees('new rows in the old rows'' places');

UPDATE items SET v = sample() WHERE id % 3 = 0;
UPDATE items SET id = -id WHERE id % 3 = 1;
SELECT every_search_agrees('updates of the indexed column, and of another');

BEGIN;
CALL add_items(300);
DELETE FROM items WHERE id % 2 = 0;
SELECT count(disagreement(query)) AS uncommitted_disagreements FROM searches \gset
ROLLBACK;
SELECT is(:uncommitted_disagreements, 0, 'a transaction sees its own changes');
SELECT every_search_agrees('after it rolls back');

DELETE FROM items;
VACUUM items;
CALL add_items(300);
SELECT every_search_agrees('emptied, vacuumed and refilled');

SELECT * FROM finish();
