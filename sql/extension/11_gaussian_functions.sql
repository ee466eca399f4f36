CREATE FUNCTION gaussian3(mean float8[], covariance float8[]) RETURNS gaussian3
  AS 'MODULE_PATHNAME', 'gaussian3_from_moments' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gaussian3 IS 'a Gaussian from its mean and its 3x3 covariance';

CREATE FUNCTION gaussian_mean(g gaussian3) RETURNS float8[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gaussian_mean IS 'the three means';

CREATE FUNCTION gaussian_covariance(g gaussian3) RETURNS float8[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gaussian_covariance IS 'the 3x3 covariance';

CREATE FUNCTION gaussian_entropy(g gaussian3) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gaussian_entropy IS 'differential entropy, in nats';

CREATE FUNCTION gaussian_mean_norm(g gaussian3) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gaussian_mean_norm IS 'the Mahalanobis length of the mean';

CREATE FUNCTION gaussian_covariance_norm(g gaussian3) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gaussian_covariance_norm IS 'the Frobenius norm of the covariance';

CREATE FUNCTION gaussian_density(g gaussian3, x float8[]) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION gaussian_density IS 'the probability density at a point';

CREATE FUNCTION gaussian_distance(a gaussian3, b gaussian3, measure text DEFAULT 'g') RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION gaussian_distance IS 'a symmetric measure between two Gaussians, by name';

CREATE FUNCTION gaussian_kl(a gaussian3, b gaussian3) RETURNS float8
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION gaussian_kl IS 'the directed Kullback-Leibler divergence KL(a, b)';

CREATE FUNCTION gaussian_fit_add(float8[], float8, float8, float8) RETURNS float8[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gaussian_fit_merge(float8[], float8[]) RETURNS float8[]
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gaussian_fit_result(float8[]) RETURNS gaussian3
  AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE AGGREGATE gaussian_fit(x float8, y float8, z float8) (
  STYPE = float8[], INITCOND = '{0,0,0,0,0,0,0,0,0,0}', SFUNC = gaussian_fit_add,
  COMBINEFUNC = gaussian_fit_merge, FINALFUNC = gaussian_fit_result, PARALLEL = SAFE
);
COMMENT ON AGGREGATE gaussian_fit(float8, float8, float8) IS 'the maximum-likelihood Gaussian';

