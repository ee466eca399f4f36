// One landmark a lane. Vectors that would run past the last landmark step back and repeat some.

// Highway includes this file once for each vector target.
#if defined(FG_GAUSSIAN_LANDMARK_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FG_GAUSSIAN_LANDMARK_LANES_INL_H
#undef FG_GAUSSIAN_LANDMARK_LANES_INL_H
#else
#define FG_GAUSSIAN_LANDMARK_LANES_INL_H
#endif

#include "gaussian/face.h"
#include "gaussian/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {

inline constexpr int kGroups = (kLandmarks + Lanes::kCount - 1) / Lanes::kCount;

constexpr int lanes_before(int group, int part) { return group * Lanes::kCount + part * kFloats; }
constexpr int first_landmark(int group, int part) {
  return std::min(lanes_before(group, part), kLandmarks - kFloats);
}

// `column` has one number a landmark.
template <class Number>
HWY_INLINE Lanes load_landmarks(const Number* column, int group) {
  Lanes lanes;
#pragma GCC unroll 4
  for (int part = 0; part < Lanes::kVectors; ++part) {
    lanes.part[part] = vector_ops::load(column + first_landmark(group, part));
  }
  return lanes;
}

HWY_INLINE void store_landmarks(const Lanes& lanes, float* column, int group) {
#pragma GCC unroll 4
  for (int part = 0; part < Lanes::kVectors; ++part) {
    hn::StoreU(lanes.part[part], FloatTag{}, column + first_landmark(group, part));
  }
}

HWY_INLINE BasicGaussian<Lanes> load_landmarks(const Face& face, int group) {
  BasicGaussian<Lanes> gaussians;
#pragma GCC unroll 9
  for (int number = 0; number < Gaussian::kNumbers; ++number) {
    gaussians[number] = load_landmarks(face.column(number), group);
  }
  return gaussians;
}

// The sum of ln(term) over a group's landmarks, spread over the lanes. NaN stays NaN.
HWY_INLINE Floats log_of_product(const Lanes& terms, int group) {
  const Floats one = hn::Set(FloatTag{}, 1);
  Lanes product = 1;
#pragma GCC unroll 4
  for (int part = 0; part < Lanes::kVectors; ++part) {
    const auto repeated =
        hn::FirstN(FloatTag{}, lanes_before(group, part) - first_landmark(group, part));
    product.part[0] = hn::Mul(product.part[0], hn::IfThenElse(repeated, one, terms.part[part]));
  }
  return (log(product) + 0 * product).part[0];
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
