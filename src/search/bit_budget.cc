#include "search/bit_budget.h"

#include <numbers>

namespace fg {
namespace {

// Gives one more bit to the band in which it takes most off Σ weight · errorᵖᵒʷᵉʳ, until that sum
// is small enough.
std::vector<uint8_t> spend_bits(const Eigen::ArrayXd& weights, int power, double allowed,
                                size_t least_bits) {
  const Eigen::ArrayXd bands =
      weights.reshaped(kBandAxes, weights.size() / kBandAxes).colwise().sum();
  std::vector<uint8_t> bits(bands.size());
  double loss = bands.sum();
  for (size_t spent = 0; loss > allowed || spent < least_bits; spent += kBandAxes) {
    const Eigen::ArrayXd gains = Eigen::ArrayXd::NullaryExpr(bands.size(), [&](Eigen::Index i) {
      if (bits[i] == kMostBits) return 0.0;
      return bands[i] *
             (std::pow(kLeastError[bits[i]], power) - std::pow(kLeastError[bits[i] + 1], power));
    });
    const auto best = std::ranges::max_element(gains);
    if (*best <= 0) break;
    ++bits[best - gains.begin()];
    loss -= *best;
  }
  return bits;
}

}  // namespace

// With variances v, a stranger's product with a row has the variance Σv². An estimate of it is off
// by Σv²·error² of that, and a bound by Σv·error.
std::vector<uint8_t> bits_for(Layer layer, const Eigen::ArrayXf& variances, double rows) {
  constexpr double kUnexplained = 0.14;
  constexpr size_t kLeastBits = 160;
  // A bound may be so loose that a row which lies so many deviations out stays in doubt.
  constexpr double kDoubtful = 2.6;
  constexpr double kNearestRows = 32;
  constexpr double kCoarser = 3.6;

  const Eigen::ArrayXd v = variances.cast<double>();
  if (layer == Layer::sketch)
    return spend_bits(v.square(), 2, kUnexplained * v.square().sum(), kLeastBits);
  const double budget =
      std::max(deviations_for(kNearestRows / rows) - kDoubtful, 0.6) * v.matrix().norm();
  return layer == Layer::fine ? spend_bits(v, 1, budget, 2 * kLeastBits)
                              : spend_bits(v, 1, kCoarser * budget, kLeastBits);
}

float deviations_for(double chance) {
  float deviations = 0;
  while (std::erfc(deviations / std::numbers::sqrt2) / 2 > chance && deviations < 9)
    deviations += 1.F / 16;
  return deviations;
}

}  // namespace fg
