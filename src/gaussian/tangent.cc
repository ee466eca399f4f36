#include "gaussian/tangent.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gaussian/tangent.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "gaussian/formulas-inl.h"
#include "gaussian/landmark_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {

// A matrix G, which stands for G·Gᵀ.
template <class T>
using Columns = std::array<Triple<T>, 3>;

template <class T>
HWY_INLINE Columns<T> cholesky(const Factored<T>& g) {
  const Triple<T> root{sqrt(g.pivot[0]), sqrt(g.pivot[1]), sqrt(g.pivot[2])};
  return {{{root[0], g.l21 * root[0], g.l31 * root[0]},
           {0, root[1], g.l32 * root[1]},
           {0, 0, root[2]}}};
}

template <class T>
HWY_INLINE void make_orthogonal(Triple<T>& p, Triple<T>& q) {
  const T overlap = 2 * (p[0] * q[0] + p[1] * q[1] + p[2] * q[2]);
  const T gap = squared_norm(q) - squared_norm(p);
  const T reach = sqrt(gap * gap + overlap * overlap + tiniest<T>());
  const T tangent = overlap / where(gap < T(0), gap - reach, gap + reach);
  const T cosine = 1 / sqrt(1 + tangent * tangent);
  const T sine = cosine * tangent;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const T turned = cosine * p[i] - sine * q[i];
    q[i] = sine * p[i] + cosine * q[i];
    p[i] = turned;
  }
}

// Hestenes' rotations turn the columns into the eigenvectors of G·Gᵀ, each as long as its
// eigenvalue's root. They need no branch, and keep the small eigenvalues' digits.
template <class T>
HWY_INLINE void rotate_to_eigenvectors(Columns<T>& g) {
  constexpr int kSweeps = std::floating_point<T> ? 8 : 4;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    make_orthogonal(g[0], g[1]);
    make_orthogonal(g[0], g[2]);
    make_orthogonal(g[1], g[2]);
  }
}

// G·diag(weight)·Gᵀ
template <class T>
HWY_INLINE std::array<T, 6> outer(const Columns<T>& g, const Triple<T>& weight) {
  const Triple<T> x{g[0][0], g[1][0], g[2][0]};
  const Triple<T> y{g[0][1], g[1][1], g[2][1]};
  const Triple<T> z{g[0][2], g[1][2], g[2][2]};
  return {weighted_dot(x, x, weight), weighted_dot(x, y, weight), weighted_dot(x, z, weight),
          weighted_dot(y, y, weight), weighted_dot(y, z, weight), weighted_dot(z, z, weight)};
}

template <class T>
HWY_INLINE T log_over(const T& x) {
  const T positive = max(x, tiniest<T>());
  return log(positive) / positive;
}

template <class T>
HWY_INLINE BasicGaussian<T> coordinates(const BasicGaussian<T>& gaussian,
                                        const Reference& reference) {
  Columns<T> g = cholesky(factor(gaussian));
  for (Triple<T>& column : g) column = times(reference.inverse_root, column);
  rotate_to_eigenvectors(g);
  const auto origin = reference.gaussian.as<Lane<T>>().mean;
  BasicGaussian<T> result{times(reference.inverse_root,
                                difference<T>(gaussian.mean, {origin[0], origin[1], origin[2]})),
                          outer<T>(g, {log_over(squared_norm(g[0])), log_over(squared_norm(g[1])),
                                       log_over(squared_norm(g[2]))})};
  for (const int diagonal : {0, 3, 5}) {
    result.covariance[diagonal] =
        result.covariance[diagonal] * (std::numbers::sqrt2_v<Lane<T>> / 2);
  }
  return result;
}

HWY_FLATTEN void tame_tangent(const Face& face, Tangent& tangent) {
  for (int group = 0; group < kGroups; ++group) {
    const auto lanes = coordinates(load_landmarks(face, group), reference_of(face.recipe()));
    for (int number = 0; number < Gaussian::kNumbers; ++number) {
      store_landmarks(lanes[number], tangent[number].data(), group);
    }
  }
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {
namespace {

Reference reference_from(const Gaussian& gaussian) {
  auto g = HWY_NAMESPACE::cholesky(HWY_NAMESPACE::factor(gaussian));
  HWY_NAMESPACE::rotate_to_eigenvectors(g);
  const auto power = [&](double exponent) {
    Vector3 weights{};
    for (int i = 0; i < 3; ++i)
      weights[i] = std::pow(HWY_NAMESPACE::squared_norm(g[i]), exponent - 1);
    return HWY_NAMESPACE::outer(g, weights);
  };
  return {gaussian, power(0.5), power(-0.5)};
}

}  // namespace

// Stored vectors and index keys depend on these numbers, so they never change.
const Reference& reference_of(Recipe recipe) {
  // Of skin, fitted to the faces of LFW.
  constexpr Symmetric kSkin{183.18, 169.46, 164.18, 165.95, 159.73, 160.64};
  static const std::array<Reference, kRecipeNames.size()> kReferences{
      reference_from({{145, 106, 88}, kSkin}),
      reference_from({{0, 0, 0}, {256, 0, 0, 256, 0, 256}}),
      reference_from({{128, 128, 128}, kSkin})};
  return kReferences[static_cast<size_t>(recipe)];
}

HWY_EXPORT(tame_tangent);

Tangent tangent_of(const Face& face) {
  Tangent tangent;
  if (face.is_tame()) {
    HWY_DYNAMIC_DISPATCH(tame_tangent)(face, tangent);
    return tangent;
  }
  for (int i = 0; i < kLandmarks; ++i) {
    const auto wide =
        HWY_NAMESPACE::coordinates(face.landmark(i).as<long double>(), reference_of(face.recipe()));
    for (int number = 0; number < Gaussian::kNumbers; ++number) {
      tangent[number][i] = static_cast<float>(wide[number]);
    }
  }
  return tangent;
}

}  // namespace fg
#endif
