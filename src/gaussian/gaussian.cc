#include "gaussian/gaussian.h"

#include <numbers>

#include "base/error.h"
#include "gaussian/conditioning.h"
#include "gaussian/formulas-inl.h"

namespace fg {
namespace {

constexpr long double kTwoPi = 2 * std::numbers::pi_v<long double>;

// The row and column of each stored covariance entry.
constexpr std::array<std::array<size_t, 2>, 6> kEntries{
    {{0, 0}, {0, 1}, {0, 2}, {1, 1}, {1, 2}, {2, 2}}};

// ln((2π)³|Σ|)
long double log_volume(const HWY_NAMESPACE::Factored<long double>& gaussian) {
  return 3 * std::log(kTwoPi) + std::log(HWY_NAMESPACE::product(gaussian.pivot));
}

}  // namespace

const char* defect_of(const Gaussian& gaussian) {
  for (int i = 0; i < Gaussian::kNumbers; ++i) {
    if (std::isnan(gaussian[i])) return "NaN is not allowed";
    if (std::isinf(gaussian[i])) return "infinite values are not allowed";
  }
  return width_needed(gaussian) == Width::singular ? "covariance is not positive definite"
                                                   : nullptr;
}

Gaussian validated(Gaussian gaussian) {
  if (const char* defect = defect_of(gaussian)) throw Error(Fault::value, "{}", defect);
  for (int i = 0; i < Gaussian::kNumbers; ++i) gaussian[i] += 0.0;
  return gaussian;
}

Gaussian gaussian_from_moments(std::span<const double> mean, std::span<const double> covariance) {
  if (mean.size() != 3) throw Error(Fault::value, "a mean has 3 numbers, not {}", mean.size());
  if (covariance.size() != 9 && covariance.size() != 6) {
    throw Error(Fault::value, "a covariance has 9 numbers, not {}", covariance.size())
        .with_hint("Give the 3x3 matrix, or the 6 numbers of its upper triangle.");
  }
  Gaussian gaussian{{mean[0], mean[1], mean[2]}, {}};
  if (covariance.size() == 6) {
    std::ranges::copy(covariance, gaussian.covariance.begin());
    return validated(gaussian);
  }
  for (int i = 0; i < 6; ++i)
    gaussian.covariance[i] = covariance[3 * kEntries[i][0] + kEntries[i][1]];
  gaussian = validated(gaussian);
  for (const auto [row, column] : kEntries) {
    // Matrices computed elsewhere are often symmetric only up to rounding.
    const double tolerance =
        1e-6 * std::sqrt(covariance[4 * row]) * std::sqrt(covariance[4 * column]);
    if (!(std::abs(covariance[3 * row + column] - covariance[3 * column + row]) <= tolerance)) {
      throw Error(Fault::value, "covariance is not symmetric");
    }
  }
  return gaussian;
}

std::array<double, 9> covariance_matrix(const Gaussian& gaussian) {
  const auto [s11, s12, s13, s22, s23, s33] = gaussian.covariance;
  return {s11, s12, s13, s12, s22, s23, s13, s23, s33};
}

double entropy(const Gaussian& gaussian) {
  return static_cast<double>(3 + log_volume(HWY_NAMESPACE::factor(gaussian.as<long double>()))) / 2;
}

double density(const Gaussian& gaussian, const Vector3& x) {
  if (!std::ranges::all_of(x, [](double number) { return std::isfinite(number); })) {
    throw Error(Fault::value, "the point must be finite");
  }
  const auto factored = HWY_NAMESPACE::factor(gaussian.as<long double>());
  const auto offset = HWY_NAMESPACE::difference<long double>({x[0], x[1], x[2]}, factored.mean);
  return static_cast<double>(
      std::exp(-(HWY_NAMESPACE::mahalanobis_squared(factored, offset) + log_volume(factored)) / 2));
}

double mean_norm(const Gaussian& gaussian) {
  const auto factored = HWY_NAMESPACE::factor(gaussian.as<long double>());
  return static_cast<double>(
      std::sqrt(HWY_NAMESPACE::mahalanobis_squared(factored, factored.mean)));
}

double covariance_norm(const Gaussian& gaussian) {
  const auto [s11, s12, s13, s22, s23, s33] = gaussian.covariance;
  return std::hypot(std::hypot(s11, s22, s33), std::numbers::sqrt2 * std::hypot(s12, s13, s23));
}

void GaussianFit::add(const Vector3& point) {
  GaussianFit single;
  single.count_ = 1;
  single.mean_ = point;
  merge(single);
}

// Updates about the running mean, since raw sums of squares cancel when the points lie far from 0.
void GaussianFit::merge(const GaussianFit& other) {
  if (other.count_ == 0) return;
  const double share = other.count_ / (count_ + other.count_);
  const double weight = share * count_;
  const Vector3 shift = HWY_NAMESPACE::difference(other.mean_, mean_);
  for (int i = 0; i < 6; ++i) {
    scatter_[i] += other.scatter_[i] + weight * shift[kEntries[i][0]] * shift[kEntries[i][1]];
  }
  for (int i = 0; i < 3; ++i) mean_[i] += share * shift[i];
  count_ += other.count_;
}

Gaussian GaussianFit::result(double ridge) const {
  Gaussian fitted{mean_, {}};
  for (int i = 0; i < 6; ++i) {
    const bool on_diagonal = kEntries[i][0] == kEntries[i][1];
    fitted.covariance[i] = scatter_[i] / count_ + (on_diagonal ? ridge : 0);
  }
  return fitted;
}

Gaussian GaussianFit::validated_result() const {
  // Points in a plane must not pass on the strength of the sums' rounding.
  Gaussian shrunk = result();
  for (const int diagonal : {0, 3, 5}) shrunk.covariance[diagonal] *= 1 - 1e-13;
  if (const char* defect = defect_of(shrunk)) {
    throw Error(Fault::value, "cannot fit a Gaussian: {}", defect)
        .with_hint("It takes at least 4 finite points that do not lie in one plane.");
  }
  return validated(result());
}

}  // namespace fg
