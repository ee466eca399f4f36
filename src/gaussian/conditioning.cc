#include "gaussian/conditioning.h"

#include "gaussian/formulas-inl.h"

namespace fg {
namespace {

using HWY_NAMESPACE::Factored;

template <class T>
struct Conditioning {
  T mean_size;
  T largest_variance;
  T precision;   // tr Σ⁻¹
  T dependence;  // the trace of the inverse correlation matrix; units do not change it
  T last_loss;   // the cancellation in the last pivot, which factor() does not compensate
  bool positive;

  explicit Conditioning(const Gaussian& gaussian) {
    const Factored<T> g = HWY_NAMESPACE::factor(gaussian.as<T>());
    const auto precisions = HWY_NAMESPACE::precisions(g);
    mean_size = std::abs(g.mean[0]) + std::abs(g.mean[1]) + std::abs(g.mean[2]);
    largest_variance = std::max(std::max(g.variance[0], g.variance[1]), g.variance[2]);
    precision = HWY_NAMESPACE::sum(precisions);
    dependence = HWY_NAMESPACE::weighted_dot<T>(precisions, g.variance, {1, 1, 1});
    last_loss = g.l32 * g.l32 * g.pivot[1] * g.inverse_pivot[2];
    positive = g.pivot[0] > 0 && g.pivot[1] > 0 && g.pivot[2] > 0;
  }

  bool within(T mean, T variance, T most_precision, T most_dependence) const {
    return positive && mean_size <= mean && largest_variance <= variance &&
           precision <= most_precision && dependence <= most_dependence;
  }

  bool suits_floats() const { return within(0x1p14, 0x1p17, 0x1p8, 0x1p17) && last_loss <= 0x1p11; }
};

}  // namespace

Width width_needed(const Gaussian& gaussian) {
  const Conditioning<double> usual(gaussian);
  if (usual.within(0x1p60, 0x1p120, 0x1p120, 0x1p20)) return Width::doubles;
  // Past this, the last bit of one entry decides whether the matrix is singular.
  constexpr long double kMostDependence = 0x1p53;
  const Conditioning<long double> wide(gaussian);
  return wide.positive && wide.dependence <= kMostDependence ? Width::long_doubles
                                                             : Width::singular;
}

// With no early exit, the landmarks' divisions overlap.
[[gnu::flatten]] bool suits_floats(const Face& face) {
  double unsuited = 0;
  for (int i = 0; i < kLandmarks; ++i)
    unsuited += Conditioning<double>(face.landmark(i)).suits_floats() ? 0 : 1;
  return unsuited == 0;
}

}  // namespace fg
