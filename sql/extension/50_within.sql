CREATE FUNCTION face_within_support(internal) RETURNS internal
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- An index condition is an operator with two sides, so the planner rewrites
-- face_within(column, probe, radius) as column <@ ROW(probe, radius, strategy).
DO $$
DECLARE
  kind record;
BEGIN
  FOR kind IN
    SELECT * FROM (VALUES ('gaussian3', 10), ('facefeature', 10), ('facevector', 3)) AS kinds (type, cost)
  LOOP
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
    $sql$, kind.type, kind.cost);
  END LOOP;
END $$;

