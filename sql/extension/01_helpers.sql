-- Procedures for the statements that every type repeats. The script drops them when it is done.
--
-- Others may be able to create in the extension's schema. So the script calls functions with exact
-- types, or else names pg_catalog.

-- Equality, with the btree and hash classes that DISTINCT, GROUP BY and UNIQUE need.
CREATE PROCEDURE face_gaussian_create_ordering(type text) LANGUAGE plpgsql AS $$
DECLARE
  comparison record;
BEGIN
  FOR comparison IN
    SELECT * FROM (VALUES
      ('eq', '=', '=', '<>', 'eq', ', HASHES, MERGES'), ('ne', '<>', '<>', '=', 'neq', ''),
      ('lt', '<', '>', '>=', 'scalarlt', ''), ('le', '<=', '>=', '>', 'scalarle', ''),
      ('gt', '>', '<', '<=', 'scalargt', ''), ('ge', '>=', '<=', '<', 'scalarge', '')
    ) AS comparisons (suffix, symbol, commutator, negator, estimator, joins)
  LOOP
    EXECUTE pg_catalog.format($sql$
      CREATE FUNCTION %1$s_%2$s(%1$s, %1$s) RETURNS boolean
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
      CREATE OPERATOR %3$s (LEFTARG = %1$s, RIGHTARG = %1$s, FUNCTION = %1$s_%2$s,
        COMMUTATOR = %4$s, NEGATOR = %5$s, RESTRICT = %6$ssel, JOIN = %6$sjoinsel %7$s)
    $sql$, type, comparison.suffix, comparison.symbol, comparison.commutator, comparison.negator,
      comparison.estimator, comparison.joins);
  END LOOP;
  EXECUTE pg_catalog.format($sql$
    CREATE FUNCTION %1$s_cmp(%1$s, %1$s) RETURNS integer
      AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
    CREATE FUNCTION %1$s_hash(%1$s) RETURNS integer
      AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
    CREATE OPERATOR CLASS %1$s_ops DEFAULT FOR TYPE %1$s USING btree AS
      OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >,
      FUNCTION 1 %1$s_cmp(%1$s, %1$s);
    CREATE OPERATOR CLASS %1$s_ops DEFAULT FOR TYPE %1$s USING hash AS
      OPERATOR 1 =, FUNCTION 1 %1$s_hash(%1$s)
  $sql$, type);
END $$;

-- A distance operator, on the C function TYPE_MEASURE.
CREATE PROCEDURE face_gaussian_create_distance(
  type text, symbol text, measure text, cost integer, description text
) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE pg_catalog.format($sql$
    CREATE FUNCTION %1$s_%3$s(%1$s, %1$s) RETURNS float8
      AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST %4$s;
    CREATE OPERATOR %2$s (LEFTARG = %1$s, RIGHTARG = %1$s, FUNCTION = %1$s_%3$s, COMMUTATOR = %2$s);
    COMMENT ON OPERATOR %2$s (%1$s, %1$s) IS %5$L
  $sql$, type, symbol, measure, cost, description);
END $$;

-- The OPERATOR items of an index's class, numbered as in src/search/operator.h.
CREATE FUNCTION face_gaussian_strategies(type text, operators text[]) RETURNS text
RETURN (
  SELECT coalesce(string_agg(pg_catalog.format('OPERATOR %s %s FOR ORDER BY pg_catalog.float_ops, ', number, symbol), ''), '')
         || pg_catalog.format('OPERATOR 8 <@ (%1$s, %1$s_ball)', type)
  FROM pg_catalog.unnest('{<->,<^>,<~>,</>,<%>,<=>,<+>}'::text[]) WITH ORDINALITY AS strategies (symbol, number)
  WHERE symbol = ANY (operators)
);

