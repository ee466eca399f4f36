-- Awkward training sets get a right answer, or an error that names the cause.
BEGIN;
\ir support/vectors.psql
SELECT no_plan();

CREATE TABLE samples AS
SELECT route, row_number() OVER (PARTITION BY route) AS id, label, v
FROM (VALUES ('Gram', 12, 40), ('streaming', 300, 5)) shapes (route, count, dimensions),
     random_rows(count, dimensions);

SELECT ok(pca_fit(v) IS NULL AND lda_fit(v, label) IS NULL, 'no rows give NULL')
FROM samples WHERE false;
SELECT ok(pca_fit(NULL) IS NULL AND lda_fit(v, NULL) IS NULL, 'and so do only NULLs') FROM samples;
SELECT ok(pca_fit(CASE WHEN id > 2 THEN v END) = pca_fit(v) FILTER (WHERE id > 2)
          AND lda_fit(CASE WHEN id > 1 THEN v END, CASE WHEN id <> 2 THEN label END)
              = lda_fit(v, label) FILTER (WHERE id > 2), route || ': NULLs are skipped')
FROM samples GROUP BY route;
SELECT ok(pca_fit(v, NULL) = pca_fit(v) AND pca_fit(v, 1000) = pca_fit(v)
          AND lda_fit(v, label, NULL, NULL) = lda_fit(v, label),
          route || ': NULL is automatic, and too many components are all')
FROM samples GROUP BY route;

SELECT throws_like(format('SELECT %s FROM samples WHERE route = %L', fit, route), message,
                   format('%s: %s', route, what))
FROM unnest('{Gram,streaming}'::text[]) route, (VALUES
  ('one class', $$lda_fit(v, 'ann')$$, '%at least two classes%'),
  ('one row', 'pca_fit(v) FILTER (WHERE id = 1)', '%two different vectors%'),
  ('equal rows', 'pca_fit(array_fill(0.1::real, ARRAY[20])::facevector)', '%two different vectors%'),
  ('one photo a class, unshrunk', 'lda_fit(v, id::text, NULL, 0)', '%singular%'),
  ('a dimension that is the label, unshrunk',
   'lda_fit((label::real || v::real[])::facevector, label, 100, 0)', '%singular%'),
  ('mixed lengths', $$pca_fit(CASE id WHEN 11 THEN '[1]' ELSE v END)$$, '%with a vector of 1 dimension'),
  ('mixed models', $$pca_fit((CASE id WHEN 11 THEN 'other:' ELSE '' END || v)::facevector)$$,
   '%with a "other" vector%')
) AS bad (what, fit, message);

CREATE FUNCTION learns(rows_query text, OUT is_right boolean) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('WITH training (v, label) AS MATERIALIZED (%s)
                  SELECT every(lda_classify((SELECT lda_fit(v, label) FROM training), v) = label)
                  FROM training', rows_query) INTO is_right;
END $$;

SELECT ok(learns(format('SELECT %s FROM samples WHERE route = %L', rows, route)),
          format('%s: the defaults learn %s', route, what))
FROM unnest('{Gram,streaming}'::text[]) route, (VALUES
  ('one photo a class', 'v, id::text'),
  ('a dimension that is the label', '(20 * label::real || v::real[])::real[]::facevector, label'),
  ('classes of equal photos', 'first_value(v) OVER (PARTITION BY label), label'),
  ('a zero vector', 'array_fill(label::real, ARRAY[20])::facevector, label'),
  ('huge numbers', 'ARRAY[1e30 * label::real, 1e25 * id]::real[]::facevector, label'),
  ('tiny numbers', 'ARRAY[1e-25 * label::real, 1e-30 * id]::real[]::facevector, label')
) AS awkward (what, rows);

SELECT is((face_model_info(pca_fit(ARRAY[id, 2 * id, 7]::real[]::facevector))).components, 1,
          'directions without spread are left out')
FROM samples;

CREATE TABLE models AS
SELECT route, lda_fit(v, label) AS after, lda_fit(v, label) FILTER (WHERE id > 1) AS before
FROM samples GROUP BY route;
SELECT throws_like(format('SELECT %s FROM models JOIN samples USING (route) WHERE route = %L',
                          expression, route), '%"lda\_%"lda\_%', format('%s: %s', route, what))
FROM models, (VALUES
  ('retrained vectors do not compare', 'face_project(before, v) <-> face_project(after, v)'),
  ('nor classify', 'lda_classify(after, face_project(before, v))'),
  ('nor reconstruct', 'face_reconstruct(after, face_project(before, v))'),
  ('nor have a Mahalanobis distance',
   'facevector_mahalanobis(after, face_project(before, v), face_project(before, v))')
) AS stale (what, expression);

SELECT ok(every(near(face_project(after, face_reconstruct(after, projected))::real[],
                     projected::real[], 1e-4)), route || ': LDA''s reconstruction projects back')
FROM models JOIN samples USING (route), face_project(after, v) projected GROUP BY route;

SELECT is_empty($$SELECT oid::regprocedure FROM pg_proc WHERE proname IN ('pca_fit', 'lda_fit') AND proparallel = 's'$$,
                'no parallel worker fits a model of its own');

SELECT * FROM finish();
ROLLBACK;
