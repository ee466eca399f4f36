-- Searches stay right while other connections insert, update, delete, VACUUM and regroup.
\ir support/begin.psql

CALL add_items(3400);
CALL add_probes(1);
CREATE INDEX ON items USING :method (v);

-- Each writer changes its own half of the rows, so neither waits for the other.
CREATE PROCEDURE churn(half integer) LANGUAGE plpgsql AS $$
BEGIN
  FOR batch IN 1..10 LOOP
    CALL add_items(120);
    DELETE FROM items WHERE id % 2 = half AND random() < 0.02;
    UPDATE items SET v = sample() WHERE id % 2 = half AND random() < 0.005;
    IF batch % 5 = 0 THEN ROLLBACK; ELSE COMMIT; END IF;
  END LOOP;
END $$;

CREATE FUNCTION disagreement_beside_writers() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  found_so_far text;
BEGIN
  CALL launch('even', 'CALL churn(0)');
  CALL launch('odd', 'CALL churn(1)');
  CALL launch('vacuum', 'VACUUM (INDEX_CLEANUP on, TRUNCATE false) items');
  LOOP
    SELECT least(found_so_far, min(name || ': ' || disagreement(query))) INTO found_so_far FROM searches;
    PERFORM set_config('face_gaussian.recall', '0.5', true);
    found_so_far := least(found_so_far, 'approximate: ' || disagreement(
      'SELECT * FROM (SELECT id, v <-> $1 FROM items ORDER BY 2 OFFSET 0) scan ORDER BY id'));
    PERFORM set_config('face_gaussian.recall', '1', true);
    EXIT WHEN dblink_is_busy('even') + dblink_is_busy('odd') + dblink_is_busy('vacuum') = 0;
  END LOOP;
  CALL await('even');
  CALL await('odd');
  CALL await('vacuum');
  RETURN found_so_far;
END $$;

CALL connect('even');
CALL connect('odd');
CALL connect('vacuum');

-- Both sides of a comparison must see the same rows, and each round needs a new snapshot.
SET default_transaction_isolation = 'repeatable read';
SELECT format('SELECT is(disagreement_beside_writers(), NULL, ''round %s'')', round)
FROM generate_series(1, 8) round \gexec

SELECT every_search_agrees('after the writers');
SELECT cmp_ok(generation_of('items_v_idx'), '>', 3, 'who raced regroupings') WHERE NOT :'is_gist';

SELECT * FROM finish();
