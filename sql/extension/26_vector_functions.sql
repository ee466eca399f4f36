CREATE FUNCTION facevector_distance(a facevector, b facevector, measure text, p float8 DEFAULT 3)
  RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION facevector_distance IS 'a distance between two vectors, by name';

CREATE FUNCTION fuzzy_similarity(a facevector, b facevector, p float8 DEFAULT 3, n integer DEFAULT 0)
  RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION fuzzy_similarity IS 'the n-th fuzzy Lp similarity, from 0 to 1';

CREATE FUNCTION fuzzy_dissimilarity(
  a facevector, b facevector, p float8 DEFAULT 3, n integer DEFAULT 0
) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION fuzzy_dissimilarity IS '1 minus fuzzy_similarity';

CREATE FUNCTION fuzzy_membership(v facevector) RETURNS facevector
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION fuzzy_membership IS 'a vector as the memberships of a fuzzy set';

