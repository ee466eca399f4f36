#include "base/scheduling.h"
// That had to come before any function.
#include "gaussian/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gaussian/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "gaussian/formulas-inl.h"
#include "gaussian/landmark_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

static_assert(kGroups * sizeof(Factored<Lanes>) <= sizeof(FaceFactors));

template <Measure kMeasure>
HWY_FLATTEN float softened_mean(const Factored<Lanes>* a, const Factored<Lanes>* b) {
  constexpr auto kOffset = static_cast<float>(kSoftening);
  Floats logs = hn::Zero(FloatTag{});
  for (int group = 0; group < kGroups; ++group) {
    const Lanes terms = operator_distance<kMeasure>(a[group], b[group]) + kOffset;
    logs = hn::Add(logs, log_of_product(terms, group));
  }
  return std::exp(hn::GetLane(hn::SumOfLanes(FloatTag{}, logs)) * (1.F / kLandmarks)) - kOffset;
}

}  // namespace

HWY_FLATTEN void factor_face(const Face& face, FaceFactors& factors) {
  auto* groups = reinterpret_cast<Factored<Lanes>*>(&factors);
  for (int group = 0; group < kGroups; ++group) {
    new (groups + group) Factored<Lanes>(factor(load_landmarks(face, group)));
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
