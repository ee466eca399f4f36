// The measures between two Gaussians, for T = double, long double or Lanes.
//
// They work on LDLᵀ factors and add positive terms wherever they can, because a grey patch's
// covariance has a condition number of 10⁴, which leaves a float three digits to lose.

// Highway includes this file once for each vector target.
#if defined(FG_GAUSSIAN_FORMULAS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FG_GAUSSIAN_FORMULAS_INL_H
#undef FG_GAUSSIAN_FORMULAS_INL_H
#else
#define FG_GAUSSIAN_FORMULAS_INL_H
#endif

#include <array>
#include <concepts>

#include "gaussian/lanes-inl.h"
#include "gaussian/measure.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {

template <class T>
using Triple = std::array<T, 3>;

// A Gaussian with covariance L·diag(pivot)·Lᵀ, where L is unit lower triangular.
template <class T>
struct Factored {
  Triple<T> mean;
  Triple<T> variance;
  T l21, l31, l32;
  Triple<T> pivot;
  Triple<T> inverse_pivot;
};

template <class T>
HWY_INLINE Factored<T> factor(const BasicGaussian<T>& gaussian) {
  const auto& [s11, s12, s13, s22, s23, s33] = gaussian.covariance;
  const T inverse1 = 1 / s11;
  const T l21 = s12 * inverse1;
  const T l31 = s13 * inverse1;
  // What rounding took from l21 and l31 is put back: the rest may be all but cancelled.
  const T lost2 = minus_product(s12, l21, s11);
  const T lost3 = minus_product(s13, l31, s11);
  const T pivot2 = minus_product(s22, l21, s12) - l21 * lost2;
  const T rest23 = minus_product(s23, l21, s13) - l31 * lost2;
  const T rest33 = minus_product(s33, l31, s13) - l31 * lost3;
  const T inverse2 = 1 / pivot2;
  const T l32 = rest23 * inverse2;
  const T pivot3 = rest33 - l32 * rest23;
  return {gaussian.mean,
          {s11, s22, s33},
          l21,
          l31,
          l32,
          {s11, pivot2, pivot3},
          {inverse1, inverse2, 1 / pivot3}};
}

template <class T>
HWY_INLINE Triple<T> difference(const Triple<T>& a, const Triple<T>& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

template <class T>
HWY_INLINE T sum(const Triple<T>& x) {
  return x[0] + x[1] + x[2];
}

template <class T>
HWY_INLINE T product(const Triple<T>& x) {
  return x[0] * x[1] * x[2];
}

template <class T>
HWY_INLINE T squared_norm(const Triple<T>& x) {
  return x[0] * x[0] + x[1] * x[1] + x[2] * x[2];
}

template <class T>
HWY_INLINE T weighted_dot(const Triple<T>& x, const Triple<T>& y, const Triple<T>& weight) {
  return x[0] * weight[0] * y[0] + x[1] * weight[1] * y[1] + x[2] * weight[2] * y[2];
}

template <class T>
HWY_INLINE T weighted_squares(const Triple<T>& x, const Triple<T>& weight) {
  return weighted_dot(x, x, weight);
}

// A symmetric matrix, given as its upper triangle, times x.
template <class T>
HWY_INLINE Triple<T> times(const std::array<double, 6>& matrix, const Triple<T>& x) {
  const auto entry = [&](int i) { return static_cast<Lane<T>>(matrix[i]); };
  return {entry(0) * x[0] + entry(1) * x[1] + entry(2) * x[2],
          entry(1) * x[0] + entry(3) * x[1] + entry(4) * x[2],
          entry(2) * x[0] + entry(4) * x[1] + entry(5) * x[2]};
}

// L⁻¹x
template <class T, class Factors>
HWY_INLINE Triple<T> decorrelate(const Factors& g, const Triple<T>& x) {
  const T second = x[1] - g.l21 * x[0];
  return {x[0], second, x[2] - g.l31 * x[0] - g.l32 * second};
}

// xᵀΣ⁻¹x
template <class T, class Factors>
HWY_INLINE T mahalanobis_squared(const Factors& g, const Triple<T>& x) {
  return weighted_squares(decorrelate(g, x), g.inverse_pivot);
}

// The diagonal of Σ⁻¹.
template <class T>
HWY_INLINE Triple<T> precisions(const Factored<T>& g) {
  return {mahalanobis_squared<T>(g, {1, 0, 0}), mahalanobis_squared<T>(g, {0, 1, 0}),
          mahalanobis_squared<T>(g, {0, 0, 1})};
}

// The matrix diag(weight)·S, for a positive definite S. Its last two invariants come with it,
// since taking them from the entries would lose the small eigenvalues.
template <class T>
struct Weighted {
  T s11, s12, s13, s22, s23, s33;
  Triple<T> weight;
  T minors;  // λ₁λ₂ + λ₁λ₃ + λ₂λ₃
  T determinant;

  HWY_INLINE Triple<T> diagonal() const {
    return {s11 * weight[0], s22 * weight[1], s33 * weight[2]};
  }
};

// Three eigenvalues, of which the smaller two are rest_mean ± √rest_gap_squared.
template <class T>
struct Spectrum {
  T largest, rest_mean, rest_product, rest_gap_squared;
};

// The largest by the trigonometric solution of the cubic, and the other two by dividing it out.
template <class T>
HWY_INLINE Spectrum<T> spectrum(const Weighted<T>& m) {
  const Triple<T> diagonal = m.diagonal();
  const T centre = sum(diagonal) * reciprocal<T>(3);
  const Triple<T> b = difference<T>(diagonal, {centre, centre, centre});
  const T m12 = m.s12 * m.weight[0];
  const T m23 = m.s23 * m.weight[1];
  const T m31 = m.s13 * m.weight[2];
  const Triple<T> opposite{m23 * (m.s23 * m.weight[2]), m31 * (m.s13 * m.weight[0]),
                           m12 * (m.s12 * m.weight[1])};
  const T spread_squared = (squared_norm(b) * T(0.5) + sum(opposite)) * reciprocal<T>(3);
  const T spread = sqrt(spread_squared);
  const T half_determinant = m12 * m23 * m31 + T(0.5) * (product(b) - b[0] * opposite[0] -
                                                         b[1] * opposite[1] - b[2] * opposite[2]);
  const T cosine = trisect(half_determinant / max(spread_squared * spread, tiniest<T>()));
  const T largest = centre + (spread + spread) * cosine;

  const T inverse = 1 / largest;
  const T rest_product = m.determinant * inverse;
  const T rest_mean = (m.minors - rest_product) * (inverse * T(0.5));
  // Each form of the gap is exact to a rounding of its first term, so the smaller one is taken.
  const T gap_squared = where(spread < rest_mean, 3 * spread_squared * (1 - cosine * cosine),
                              rest_mean * rest_mean - rest_product);
  return {largest, rest_mean, rest_product, max(gap_squared, T(0))};
}

// La⁻¹Lb, which is unit lower triangular.
template <class T>
struct RelativeFactor {
  T u21, u31, u32;

  HWY_INLINE RelativeFactor(const Factored<T>& a, const Factored<T>& b)
      : u21(b.l21 - a.l21), u31(b.l31 - a.l31 - a.l32 * u21), u32(b.l32 - a.l32) {}
};

// Similar to Σa⁻¹Σb.
template <class T>
HWY_INLINE Weighted<T> quotient(const Factored<T>& a, const Factored<T>& b) {
  const auto [u21, u31, u32] = RelativeFactor<T>(a, b);
  const auto& [d1, d2, d3] = b.pivot;
  const auto& [w1, w2, w3] = a.inverse_pivot;
  const T s12 = u21 * d1;
  const T s13 = u31 * d1;
  const T s22 = u21 * s12 + d2;
  const T rest33 = u32 * d2 * u32 + d3;
  const T r1 = d1 * w1;
  const T r2 = d2 * w2;
  const T r3 = d3 * w3;
  const T corner = u21 * u32 - u31;
  const T minors = r1 * (r2 + rest33 * w3) + s22 * w2 * r3 + corner * corner * (d1 * w3) * r2;
  return {d1,     s12,         s13, s22, u21 * s13 + u32 * d2, u31 * s13 + rest33, a.inverse_pivot,
          minors, r1 * r2 * r3};
}

// Similar to ΣaΣb.
template <class T>
HWY_INLINE Weighted<T> covariance_product(const Factored<T>& a, const Factored<T>& b) {
  // The rows of LaᵀLb.
  const Triple<T> v3{b.l31, b.l32, 1};
  const Triple<T> v2{b.l21 + a.l32 * b.l31, 1 + a.l32 * b.l32, a.l32};
  const Triple<T> v1{1 + a.l21 * b.l21 + a.l31 * b.l31, a.l21 + a.l31 * b.l32, a.l31};
  // tr(Σa⁻¹Σb⁻¹), from the rows of La⁻¹.
  const T inverse_trace =
      a.inverse_pivot[0] * mahalanobis_squared<T>(b, {1, 0, 0}) +
      a.inverse_pivot[1] * mahalanobis_squared<T>(b, {-a.l21, 1, 0}) +
      a.inverse_pivot[2] * mahalanobis_squared<T>(b, {a.l21 * a.l32 - a.l31, -a.l32, 1});
  const T determinant = product(a.pivot) * product(b.pivot);
  return {weighted_dot(v1, v1, b.pivot),
          weighted_dot(v1, v2, b.pivot),
          weighted_dot(v1, v3, b.pivot),
          weighted_dot(v2, v2, b.pivot),
          weighted_dot(v2, v3, b.pivot),
          weighted_dot(v3, v3, b.pivot),
          a.pivot,
          determinant * inverse_trace,
          determinant};
}

// Lanes never skip work: their rounding noise vanishes in the operators' softening.
template <class T>
HWY_INLINE bool same_covariance(const Factored<T>& a, const Factored<T>& b) {
  if constexpr (std::floating_point<T>) {
    return a.pivot == b.pivot && a.l21 == b.l21 && a.l31 == b.l31 && a.l32 == b.l32;
  }
  return false;
}

template <class T>
HWY_INLINE T mean_g(const Factored<T>& a, const Factored<T>& b) {
  const Triple<T> d = difference(a.mean, b.mean);
  return T(0.5) * (sqrt(mahalanobis_squared(a, d)) + sqrt(mahalanobis_squared(b, d)));
}

// Whitened by Σa, this is 2yᵀ(I + M)⁻¹y for M = Σa⁻¹Σb. The inverse is taken by its adjugate,
// I + (tr M − M) + adj M, whose three parts are all sums of squares.
template <class T>
HWY_INLINE T mean_h(const Factored<T>& a, const Factored<T>& b) {
  const Triple<T> d = difference(a.mean, b.mean);
  const auto [z1, z2, z3] = decorrelate(a, d);
  const auto [u21, u31, u32] = RelativeFactor<T>(a, b);
  const auto& [w1, w2, w3] = a.inverse_pivot;
  const Triple<T> planes{w1 * w2, w1 * w3, w2 * w3};
  const T crosses = b.pivot[0] * weighted_squares<T>(
                                     {z1 * u21 - z2, z1 * u31 - z3, z2 * u31 - z3 * u21}, planes) +
                    b.pivot[1] * weighted_squares<T>({z1, z1 * u32, z2 * u32 - z3}, planes) +
                    b.pivot[2] * (z1 * z1 * planes[1] + z2 * z2 * planes[2]);
  const Weighted<T> m = quotient(a, b);
  const T form = mahalanobis_squared(a, d) + crosses + m.determinant * mahalanobis_squared(b, d);
  return sqrt(2 * form / (1 + sum(m.diagonal()) + m.minors + m.determinant));
}

template <class T>
HWY_INLINE T covariance_distance(const Factored<T>& a, const Factored<T>& b) {
  if (same_covariance(a, b)) return 0;
  const Spectrum<T> s = spectrum(quotient(a, b));
  const T log_middle = log(s.rest_mean + sqrt(s.rest_gap_squared));
  const T log_smallest = log(s.rest_product) - log_middle;
  return sqrt(T(0.5) * squared_norm<T>({log(s.largest), log_middle, log_smallest}));
}

// √(added + bures²). NaN asks for a wider type.
template <class T>
HWY_INLINE T transport_cost(const Factored<T>& a, const Factored<T>& b, const T& added) {
  if (same_covariance(a, b)) return sqrt(added);
  const Spectrum<T> s = spectrum(covariance_product(a, b));
  const T roots = sqrt(s.largest) + sqrt(2 * (s.rest_mean + sqrt(s.rest_product)));
  const T traces = sum(a.variance) + sum(b.variance);
  return sqrt(unless_cancelled(traces - 2 * roots + added, traces));
}

// The Fisher distance between two normal distributions, over √2.
template <class T>
HWY_INLINE T univariate_distance(const T& mean_gap, const T& variance_a, const T& variance_b) {
  const T sigma_a = sqrt(variance_a);
  const T sigma_b = sqrt(variance_b);
  const T sigma_gap = (variance_a - variance_b) / (sigma_a + sigma_b);
  const T x = (T(0.5) * mean_gap * mean_gap + sigma_gap * sigma_gap) / (2 * sigma_a * sigma_b);
  return log1p(x + sqrt(x * (x + 2)));  // arccosh(1 + x)
}

template <class T>
HWY_INLINE T diagonal_distance(const Factored<T>& a, const Factored<T>& b) {
  const Triple<T> d = difference(a.mean, b.mean);
  return sqrt(2 * squared_norm<T>({univariate_distance(d[0], a.variance[0], b.variance[0]),
                                   univariate_distance(d[1], a.variance[1], b.variance[1]),
                                   univariate_distance(d[2], a.variance[2], b.variance[2])}));
}

// KL(a‖b) as if the means were equal.
template <class T>
T covariance_divergence(const Factored<T>& a, const Factored<T>& b) {
  const auto [u21, u31, u32] = RelativeFactor<T>(b, a);
  T total = a.pivot[0] * weighted_squares<T>({0, u21, u31}, b.inverse_pivot) +
            a.pivot[1] * u32 * u32 * b.inverse_pivot[2];
  for (int i = 0; i < 3; ++i) {
    const T excess = (a.pivot[i] - b.pivot[i]) / b.pivot[i];
    const T log_ratio = excess > T(-0.5) ? log1p(excess) : log(a.pivot[i] / b.pivot[i]);
    total += max(excess - log_ratio, T(0));
  }
  return total / 2;
}

template <class T>
T divergence(const Factored<T>& a, const Factored<T>& b) {
  return covariance_divergence(a, b) + mahalanobis_squared(b, difference(a.mean, b.mean)) / 2;
}

// The measures that have operators.
template <Measure kMeasure, class T>
HWY_INLINE T operator_distance(const Factored<T>& a, const Factored<T>& b) {
  if constexpr (kMeasure == Measure::g) {
    return T(0.5) * (mean_g(a, b) + covariance_distance(a, b));
  } else if constexpr (kMeasure == Measure::h) {
    return T(0.5) * (mean_h(a, b) + covariance_distance(a, b));
  } else if constexpr (kMeasure == Measure::wasserstein) {
    return transport_cost(a, b, squared_norm(difference(a.mean, b.mean)));
  } else {
    static_assert(kMeasure == Measure::diagonal);
    return diagonal_distance(a, b);
  }
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
