#include "gaussian/measure.h"

#include "base/names.h"
#include "gaussian/conditioning.h"
#include "gaussian/formulas-inl.h"

namespace fg {
namespace HWY_NAMESPACE {
namespace {

template <class T>
T distance(Measure measure, const Factored<T>& a, const Factored<T>& b) {
  switch (measure) {
    case Measure::g: return operator_distance<Measure::g>(a, b);
    case Measure::h: return operator_distance<Measure::h>(a, b);
    case Measure::wasserstein: return operator_distance<Measure::wasserstein>(a, b);
    case Measure::diagonal: return operator_distance<Measure::diagonal>(a, b);
    case Measure::mean_g: return mean_g(a, b);
    case Measure::mean_h: return mean_h(a, b);
    case Measure::covariance: return covariance_distance(a, b);
    case Measure::bures: return transport_cost(a, b, T(0));
    case Measure::hybrid: return transport_cost(a, b, T(0)) + mean_h(a, b);
    case Measure::kl: return sqrt((divergence(a, b) + divergence(b, a)) / 2);
    case Measure::kl_covariance: break;
  }
  return (sqrt(covariance_divergence(a, b)) + sqrt(covariance_divergence(b, a))) / 2;
}

// In doubles where they do. Long doubles have the range for any product of doubles that we form.
template <class Formula>
double accurately(const Gaussian& a, const Gaussian& b, Formula formula) {
  if (std::max(width_needed(a), width_needed(b)) <= Width::doubles) {
    const double result = formula(factor(a), factor(b));
    if (std::isfinite(result)) return result;
  }
  return static_cast<double>(formula(factor(a.as<long double>()), factor(b.as<long double>())));
}

}  // namespace
}  // namespace HWY_NAMESPACE

Measure measure_named(std::string_view name) {
  return named<Measure>("measure", kMeasureNames, name);
}

double distance(Measure measure, const Gaussian& a, const Gaussian& b) {
  // A fixed order makes the rounding symmetric too.
  const auto [first, second] = std::minmax(a, b);
  return HWY_NAMESPACE::accurately(first, second, [measure](const auto& x, const auto& y) {
    return HWY_NAMESPACE::distance(measure, x, y);
  });
}

double kullback_leibler(const Gaussian& a, const Gaussian& b) {
  return HWY_NAMESPACE::accurately(
      a, b, [](const auto& x, const auto& y) { return HWY_NAMESPACE::divergence(x, y); });
}

}  // namespace fg
