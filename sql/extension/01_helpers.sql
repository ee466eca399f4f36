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

CREATE FUNCTION face_gaussian_strategy(symbol text) RETURNS integer
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT;

-- The items of an index's class or family for these distances.
CREATE FUNCTION face_gaussian_orderings(type text, other text, symbols text[]) RETURNS text[]
RETURN ARRAY(
  SELECT pg_catalog.format('OPERATOR %s %s (%s, %s) FOR ORDER BY pg_catalog.float_ops',
                           face_gaussian_strategy(symbol), symbol, type, other)
  FROM pg_catalog.unnest(symbols) AS symbol
);

-- All of a class's operators.
CREATE FUNCTION face_gaussian_strategies(type text, symbols text[]) RETURNS text
RETURN pg_catalog.array_to_string(pg_catalog.array_append(face_gaussian_orderings(type, type, symbols),
  pg_catalog.format('OPERATOR %s <@ (%2$s, %2$s_ball)', face_gaussian_strategy('<@'::text), type)), ', ');

-- An index condition is an operator with two sides, so the planner rewrites
-- face_within(column, probe, radius) as column <@ ROW(probe, radius, strategy).
CREATE PROCEDURE face_gaussian_create_within(type text, cost integer) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE pg_catalog.format($sql$
    CREATE FUNCTION face_within(a %1$s, b %1$s, radius float8) RETURNS boolean
      AS 'MODULE_PATHNAME', '%1$s_within' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
      COST %2$s SUPPORT face_within_support;
    COMMENT ON FUNCTION face_within(%1$s, %1$s, float8) IS
      'a <-> b <= radius, in a form that uses an index';

    CREATE TYPE %1$s_ball AS (centre %1$s, radius float8, strategy smallint);
    CREATE FUNCTION %1$s_in_ball(%1$s, %1$s_ball) RETURNS boolean
      AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
      COST %2$s SUPPORT face_within_support;
    CREATE OPERATOR <@ (LEFTARG = %1$s, RIGHTARG = %1$s_ball, FUNCTION = %1$s_in_ball,
      RESTRICT = contsel, JOIN = contjoinsel)
  $sql$, type, cost);
END $$;

CREATE PROCEDURE face_gaussian_create_faceknn(type text, symbols text[]) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE pg_catalog.format($sql$
    CREATE FUNCTION %1$s_faceknn_type(internal) RETURNS internal
      AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
    CREATE OPERATOR CLASS %1$s_ops DEFAULT FOR TYPE %1$s USING faceknn AS %2$s,
      FUNCTION 1 %1$s_faceknn_type(internal)
  $sql$, type, face_gaussian_strategies(type, symbols));
END $$;

-- Adds to a class that is there.
CREATE PROCEDURE face_gaussian_add_ordering(type text, other text, symbol text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE pg_catalog.format('ALTER OPERATOR FAMILY %s_ops USING faceknn ADD %s',
                            type, (face_gaussian_orderings(type, other, ARRAY[symbol]))[1]);
END $$;

