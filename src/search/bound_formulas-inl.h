// Lower bounds of the distances, from a key. docs/index_design.md has the proofs.

// Highway includes this file once for each vector target.
#if defined(FG_SEARCH_BOUND_FORMULAS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FG_SEARCH_BOUND_FORMULAS_INL_H
#undef FG_SEARCH_BOUND_FORMULAS_INL_H
#else
#define FG_SEARCH_BOUND_FORMULAS_INL_H
#endif

#include "gaussian/face_distance.h"
#include "gaussian/formulas-inl.h"
#include "search/query.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {

inline constexpr float kRoot2 = std::numbers::sqrt2_v<float>;

// How far one landmark of a face's key may lie from the truth.
struct Slack {
  Lanes mean;         // in whitened units
  Lanes mahalanobis;  // the same, under the row's covariance
  Lanes logarithm;    // in tangent units, with the probe's own error

  HWY_INLINE explicit Slack(const Scales& scales)
      : mean(kMeanSlackInSteps * scales.step + kLeastMeanSlack),
        mahalanobis(scales.slack),
        logarithm(kLogSlackInSteps * scales.second + 2 * kTangentError) {}
};

// The row's whitened covariance exp(L), of which the key gives L roughly.
struct LogCovariance {
  const std::array<Lanes, 6>& tangent;
  const Slack& slack;

  HWY_INLINE Lanes diagonal_sum(const Triple<Lanes>& weight) const {
    return kRoot2 * (tangent[0] * weight[0] + tangent[3] * weight[1] + tangent[5] * weight[2]);
  }

  // xᵀLx
  HWY_INLINE Lanes form(const Triple<Lanes>& x) const {
    return diagonal_sum({x[0] * x[0], x[1] * x[1], x[2] * x[2]}) +
           2 * (x[0] * (tangent[1] * x[1] + tangent[2] * x[2]) + tangent[4] * x[1] * x[2]);
  }

  // Since exp is convex, the variance along a unit vector u is at least exp(uᵀLu).
  HWY_INLINE Lanes least_variance(const Lanes& along) const {
    return exp(along - kRoot2 * slack.logarithm);
  }

  // For the same reason exp(L) is at most base·I + slope·L, the chord across L's spectrum.
  struct Chord {
    Lanes base, slope;
  };
  HWY_INLINE Chord chord() const {
    const Lanes centre = diagonal_sum({1.F / 3, 1.F / 3, 1.F / 3});
    const Lanes half = centre * (1 / kRoot2);
    const Lanes squares =
        squared_norm<Lanes>({tangent[0] - half, tangent[3] - half, tangent[5] - half}) +
        squared_norm<Lanes>({tangent[1], tangent[2], tangent[4]});
    const Lanes doubt = kRoot2 * slack.logarithm;
    const Lanes radius = sqrt(squares * (4.F / 3)) + doubt;
    const Lanes low = exp(centre - radius);
    const Lanes high = exp(centre + radius);
    const Lanes slope = (high - low) / (2 * radius);
    // The last term outweighs the rounding of a variance that is small beside the others.
    return {low + slope * (radius - centre + doubt) + 3e-4F * high, slope};
  }

  // The variance along a direction of the channels' space that is nearest to `wanted`.
  HWY_INLINE Lanes nearest_variance(const FaceProbe::Direction& direction,
                                    const Lanes& wanted) const {
    const Lanes along = form({direction.unit[0], direction.unit[1], direction.unit[2]});
    const auto [base, slope] = chord();
    return min(max(wanted, (direction.variance * (1 - 1e-3F)) * least_variance(along)),
               (direction.variance * (1 + 1e-3F)) * (base + slope * along));
  }
};

// One landmark of a key against the probe's.
struct LandmarkPair {
  const BasicGaussian<Lanes>& row;
  const ProbeLandmark<Lanes>& probe;
  const Slack& slack;
  const FaceProbe& face;

  HWY_INLINE Triple<Lanes> gap() const { return difference(row.mean, probe.tangent.mean); }
  HWY_INLINE LogCovariance covariance() const { return {row.covariance, slack}; }

  // The log-Euclidean distance never exceeds the affine-invariant one.
  HWY_INLINE Lanes covariance_term() const {
    const auto& a = row.covariance;
    const auto& b = probe.tangent.covariance;
    return sqrt(squared_norm<Lanes>({a[0] - b[0], a[1] - b[1], a[2] - b[2]}) +
                squared_norm<Lanes>({a[3] - b[3], a[4] - b[4], a[5] - b[5]})) -
           slack.logarithm;
  }

  HWY_INLINE Lanes g() const {
    const Triple<Lanes> d = gap();
    const Lanes squares = squared_norm(d) + 1e-30F;
    const Lanes inverse = 1 / squares;
    const Lanes along = covariance().form(d) * inverse;
    const Lanes under_row = sqrt(squares * covariance().least_variance(-along));
    const Lanes under_probe = sqrt(mahalanobis_squared(probe, d));
    return 0.25F * (under_row + under_probe - slack.mahalanobis - slack.mean * probe.sharpness) +
           0.5F * covariance_term();
  }

  // The mean term, with the chord standing in for the row's covariance.
  HWY_INLINE Lanes h() const {
    const auto [chord_base, slope] = covariance().chord();
    const auto& a = probe.covariance;
    const auto& l = row.covariance;
    const Lanes base = chord_base + 1e-4F * (a[0] + a[3] + a[5]);
    const Lanes steep = kRoot2 * slope;
    const BasicGaussian<Lanes> both{
        gap(),
        {a[0] + base + steep * l[0], a[1] + slope * l[1], a[2] + slope * l[2],
         a[3] + base + steep * l[3], a[4] + slope * l[4], a[5] + base + steep * l[5]}};
    const Lanes length = sqrt(mahalanobis_squared(factor(both), both.mean));
    return 0.5F * (kRoot2 * (length - slack.mahalanobis) + covariance_term());
  }

  // The means' gap along a direction of the channels' space.
  HWY_INLINE Lanes gap_along(const FaceProbe::Direction& direction) const {
    const Triple<Lanes> d = gap();
    const Lanes along =
        d[0] * direction.unit[0] + d[1] * direction.unit[1] + d[2] * direction.unit[2];
    return std::sqrt(direction.variance) * max(abs(along) - slack.mean, 0);
  }

  // Moving one Gaussian to the other moves their shadows on the grey axis too.
  HWY_INLINE Lanes wasserstein() const {
    const auto& [red, green, blue, grey] = face.directions;
    const Lanes sigma_gap =
        sqrt(covariance().nearest_variance(grey, probe.variance[3])) - sqrt(probe.variance[3]);
    return sqrt(squared_norm<Lanes>({gap_along(red), gap_along(green), gap_along(blue)}) +
                sigma_gap * sigma_gap);
  }

  HWY_INLINE Lanes channel_distance(int channel) const {
    const Lanes d = gap_along(face.directions[channel]);
    const Lanes& variance = probe.variance[channel];
    return univariate_distance(
        d, variance,
        covariance().nearest_variance(face.directions[channel], variance + 0.5F * d * d));
  }

  template <Operator kOperator>
  HWY_INLINE Lanes softened() const {
    constexpr auto kOffset = static_cast<float>(kSoftening);
    if constexpr (kOperator == Operator::usual) return max(g(), 0) + kOffset;
    if constexpr (kOperator == Operator::h) return max(h(), 0) + kOffset;
    if constexpr (kOperator == Operator::wasserstein) return wasserstein() + kOffset;
    return sqrt(2 * squared_norm<Lanes>(
                        {channel_distance(0), channel_distance(1), channel_distance(2)})) +
           kOffset;
  }
};

// 0 where the key knows nothing or the arithmetic overflowed.
template <class T>
HWY_INLINE T trusted(const T& bound, const T& error) {
  return where(bound + error < T(std::numeric_limits<float>::max()), max(bound, T(0)), T(0));
}

template <class T>
HWY_INLINE T face_bound(const T& sum_of_logs, const T& error) {
  const T mean = exp(sum_of_logs * (1.F / kLandmarks)) + 0 * sum_of_logs;
  return trusted<T>(mean * (1 - kBoundMargin) - static_cast<float>(kSoftening), error);
}

// From the sum over a key's numbers of |number − target| to the operator's power: 1, 2 or 3. The
// triangle inequality takes off what rounding may have added.
template <class T>
HWY_INLINE T vector_bound(const Query& query, const T& powers, const BasicScales<T>& scales) {
  const auto run = static_cast<float>(query.point().run);
  const auto dimensions = static_cast<float>(query.dimensions());
  // Sums that underflow may round up.
  const T error = (query.is_angular() ? scales.error * scales.inverse_norm : scales.error) +
                  (query.target_error() + 1e-18F);
  T bound = 0;
  if (query.op() == Operator::cityblock) {
    bound =
        std::sqrt(run) * (powers - std::sqrt(static_cast<float>(query.target().size())) * error);
  } else if (query.op() == Operator::fuzzy) {
    const T length = exp(log(powers + 1e-36F) * (1.F / 3)) + 0 * powers - 2e-12F;
    bound = (length - error) * (0.5F / std::cbrt(dimensions * std::sqrt(run)));
  } else if (query.is_angular()) {
    // Half the squared chord.
    const T chord = max(sqrt(powers) - error, T(0));
    bound = 0.5F * chord * chord - query.cosine_margin();
  } else {
    bound = sqrt(powers) - error;
  }
  return trusted<T>(bound * (1 - kBoundMargin), error);
}

// −x·q is ‖x‖‖q‖ times one less than the cosine distance. The last term is for products that
// underflow.
HWY_INLINE float product_bound(const Query& query, float cosine_bound, const Scales& scales) {
  const float norms = scales.inverse_norm > 0 ? query.norm() / scales.inverse_norm : 0;
  if (!(scales.error + norms < 1e38F)) return query.least();
  return norms * (cosine_bound - 1 - query.cosine_margin()) - 1e-33F;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
