// The type gaussian3 and its functions.

#include <bit>

#include "gaussian/forms.h"
#include "postgres/support/wire.h"
#include "postgres/types/operators.h"
#include "postgres/types/ordering.h"

namespace fg::pg {

// The aggregate's state is a float8[], so that parallel workers can pass it on as it is.
template <>
struct Sql<GaussianFit> {
  using Numbers = std::array<double, sizeof(GaussianFit) / sizeof(double)>;
  static GaussianFit from(Datum datum) {
    return std::bit_cast<GaussianFit>(Sql<Numbers>::from(datum));
  }
  static Datum to(const GaussianFit& fit) { return to_datum(std::bit_cast<Numbers>(fit)); }
};

namespace {

using Numbers = std::array<double, Gaussian::kNumbers>;

Gaussian input(const char* text) { return parse_gaussian(text); }
const char* output(const Gaussian& gaussian) { return to_cstring(to_text(gaussian)); }

Gaussian from_array(const Numbers& numbers) { return validated(Gaussian::from(numbers)); }
Numbers to_array(const Gaussian& gaussian) { return gaussian.numbers(); }

Vector3 mean(const Gaussian& gaussian) { return gaussian.mean; }

Datum covariance(const Gaussian& gaussian) {
  return Sql<std::span<const double>>::to(covariance_matrix(gaussian), 3);
}

double named_distance(const Gaussian& a, const Gaussian& b, Measure measure) {
  return distance(measure, a, b);
}

GaussianFit fit_add(GaussianFit fit, double x, double y, double z) {
  fit.add({x, y, z});
  return fit;
}

GaussianFit fit_merge(GaussianFit fit, const GaussianFit& other) {
  fit.merge(other);
  return fit;
}

std::optional<Gaussian> fit_result(const GaussianFit& fit) {
  if (fit.count() == 0) return std::nullopt;
  return fit.validated_result();
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(gaussian3_in, input);
FG_FUNCTION(gaussian3_out, output);
FG_FUNCTION(gaussian3_recv, receive_with<read_gaussian>);
FG_FUNCTION(gaussian3_send, send_value<Gaussian>);
FG_FUNCTION(gaussian3_from_array, from_array);
FG_FUNCTION(gaussian3_to_array, to_array);
FG_FUNCTION(gaussian3_from_moments, gaussian_from_moments);
FG_ORDERING(gaussian3, Gaussian);

FG_FUNCTION(gaussian_mean, mean);
FG_FUNCTION(gaussian_covariance, covariance);
FG_FUNCTION(gaussian_entropy, entropy);
FG_FUNCTION(gaussian_mean_norm, mean_norm);
FG_FUNCTION(gaussian_covariance_norm, covariance_norm);
FG_FUNCTION(gaussian_density, density);
FG_FUNCTION(gaussian_distance, named_distance);
FG_FUNCTION(gaussian_kl, kullback_leibler);
FG_FUNCTION(gaussian3_g, gaussian_operator<Measure::g>);
FG_FUNCTION(gaussian3_h, gaussian_operator<Measure::h>);
FG_FUNCTION(gaussian3_wasserstein, gaussian_operator<Measure::wasserstein>);
FG_FUNCTION(gaussian3_diagonal, gaussian_operator<Measure::diagonal>);

FG_FUNCTION(gaussian_fit_add, fit_add);
FG_FUNCTION(gaussian_fit_merge, fit_merge);
FG_FUNCTION(gaussian_fit_result, fit_result);
