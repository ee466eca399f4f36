CREATE FUNCTION facemodel_fit_result(internal) RETURNS facemodel
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- Aggregates cannot have default arguments, so each has a form for every length of its list.
-- In a parallel plan each worker would fit its own model, from rows in another order, and so with another name.
DO $$
DECLARE
  form record;
BEGIN
  FOR form IN
    SELECT * FROM (VALUES
      ('pca', 'v facevector'),
      ('pca', 'v facevector, components integer'),
      ('lda', 'v facevector, label text'),
      ('lda', 'v facevector, label text, components integer'),
      ('lda', 'v facevector, label text, components integer, shrinkage float8')
    ) AS forms (kind, arguments)
  LOOP
    EXECUTE pg_catalog.format($sql$
      CREATE FUNCTION %1$s_fit_add(internal, %2$s) RETURNS internal
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 200;
      CREATE AGGREGATE %1$s_fit(%2$s) (
        STYPE = internal, SSPACE = 16000000, SFUNC = %1$s_fit_add,
        FINALFUNC = facemodel_fit_result, FINALFUNC_MODIFY = READ_WRITE, PARALLEL = RESTRICTED);
      COMMENT ON AGGREGATE %1$s_fit(%2$s) IS 'fits a model by %3$s'
    $sql$, form.kind, form.arguments, upper(form.kind));
  END LOOP;
END $$;

