#include "gaussian/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gaussian/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "gaussian/formulas-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

// One landmark a lane. Vectors that would run past the last landmark step back and repeat some.
constexpr int kGroups = (kLandmarks + Lanes::kCount - 1) / Lanes::kCount;
static_assert(kGroups * sizeof(Factored<Lanes>) <= sizeof(FaceFactors));

constexpr int lanes_before(int group, int part) { return group * Lanes::kCount + part * kFloats; }
constexpr int first_landmark(int group, int part) {
  return std::min(lanes_before(group, part), kLandmarks - kFloats);
}

HWY_INLINE BasicGaussian<Lanes> load(const Face& face, int group) {
  BasicGaussian<Lanes> gaussians;
#pragma GCC unroll 9
  for (int number = 0; number < Gaussian::kNumbers; ++number) {
#pragma GCC unroll 4
    for (int part = 0; part < Lanes::kVectors; ++part) {
      gaussians[number].part[part] =
          hn::LoadU(FloatTag{}, face.column(number) + first_landmark(group, part));
    }
  }
  return gaussians;
}

// The product of a group's parts, leaving out the repeated landmarks.
HWY_INLINE Floats product_of_parts(const Lanes& terms, int group) {
  const Floats one = hn::Set(FloatTag{}, 1);
  Floats product = one;
#pragma GCC unroll 4
  for (int part = 0; part < Lanes::kVectors; ++part) {
    const int repeats = lanes_before(group, part) - first_landmark(group, part);
    const auto repeated = hn::FirstN(FloatTag{}, repeats);
    product = hn::Mul(product, hn::IfThenElse(repeated, one, terms.part[part]));
  }
  return product;
}

template <Measure kMeasure>
HWY_FLATTEN float softened_mean(const Factored<Lanes>* a, const Factored<Lanes>* b) {
  constexpr auto kOffset = static_cast<float>(kSoftening);
  Floats logs = hn::Zero(FloatTag{});
  for (int group = 0; group < kGroups; ++group) {
    Lanes terms = operator_distance<kMeasure>(a[group], b[group]) + kOffset;
    terms.part[0] = product_of_parts(terms, group);
    // log() drops a NaN, and 0 × NaN brings it back.
    logs = hn::Add(logs, (log(terms) + 0 * terms).part[0]);
  }
  return std::exp(hn::GetLane(hn::SumOfLanes(FloatTag{}, logs)) * (1.F / kLandmarks)) - kOffset;
}

}  // namespace

HWY_FLATTEN void factor_face(const Face& face, FaceFactors& factors) {
  auto* groups = reinterpret_cast<Factored<Lanes>*>(&factors);
  for (int group = 0; group < kGroups; ++group) {
    new (groups + group) Factored<Lanes>(factor(load(face, group)));
  }
}

float fast_distance(Measure measure, const FaceFactors& first, const FaceFactors& second) {
  const auto* a = reinterpret_cast<const Factored<Lanes>*>(&first);
  const auto* b = reinterpret_cast<const Factored<Lanes>*>(&second);
  switch (measure) {
    case Measure::g: return softened_mean<Measure::g>(a, b);
    case Measure::h: return softened_mean<Measure::h>(a, b);
    case Measure::wasserstein: return softened_mean<Measure::wasserstein>(a, b);
    case Measure::diagonal: return softened_mean<Measure::diagonal>(a, b);
    default: return std::numeric_limits<float>::quiet_NaN();
  }
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(factor_face);
HWY_EXPORT(fast_distance);

void factor_face(const Face& face, FaceFactors& factors) {
  HWY_DYNAMIC_DISPATCH(factor_face)(face, factors);
}

float fast_distance(Measure measure, const FaceFactors& first, const FaceFactors& second) {
  return HWY_DYNAMIC_DISPATCH(fast_distance)(measure, first, second);
}

}  // namespace fg
#endif
