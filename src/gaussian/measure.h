#pragma once

#include <array>
#include <string_view>

#include "gaussian/gaussian.h"

namespace fg {

// The first four have operators and vector kernels.
enum class Measure {
  g,
  h,
  wasserstein,
  diagonal,
  mean_g,
  mean_h,
  covariance,
  bures,
  hybrid,
  kl,
  kl_covariance,
};
inline constexpr std::array<std::string_view, 11> kMeasureNames{
    "g",          "h",     "wasserstein", "diagonal", "mean_g",       "mean_h",
    "covariance", "bures", "hybrid",      "kl",       "kl_covariance"};

Measure measure_named(std::string_view name);

// Exactly symmetric, exactly 0 for equal values, and never NaN.
double distance(Measure measure, const Gaussian& a, const Gaussian& b);

// The divergence KL(a‖b).
double kullback_leibler(const Gaussian& a, const Gaussian& b);

}  // namespace fg
