CREATE FUNCTION faceknn_handler(internal) RETURNS index_am_handler AS 'MODULE_PATHNAME' LANGUAGE c;
CREATE ACCESS METHOD faceknn TYPE INDEX HANDLER faceknn_handler;
COMMENT ON ACCESS METHOD faceknn IS 'nearest faces and vectors, exact unless asked otherwise';

DO $$
DECLARE
  class record;
BEGIN
  FOR class IN
    SELECT * FROM (VALUES
      ('facefeature', '{<->,<^>,<~>,</>,<%>}'::text[]), ('facevector', '{<->,<%>,<=>,<+>}')
    ) AS classes (type, operators)
  LOOP
    EXECUTE pg_catalog.format($sql$
      CREATE FUNCTION %1$s_faceknn_type(internal) RETURNS internal
        AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
      CREATE OPERATOR CLASS %1$s_ops DEFAULT FOR TYPE %1$s USING faceknn AS %2$s,
        FUNCTION 1 %1$s_faceknn_type
    $sql$, class.type, face_gaussian_strategies(class.type, class.operators));
  END LOOP;
END $$;

