#include "gaussian/scheduling.h"
// That had to come before any function.
#include "search/face_sieve_kernel.h"

#include "gaussian/face_distance.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/face_sieve_kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "gaussian/formulas-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

// At most 4·(g + the softening). The constant taken off covers the tangents' rounding.
HWY_INLINE Lanes term(const SieveLandmark<float>& probe,
                      const Outline<std::array<float, kSieveRows>>& rows, size_t slot) {
  const auto& [mean, bluntness, size] = probe.outline;
  const Triple<Lanes> d{load_lanes(&rows.mean[0][slot]) - mean[0],
                        load_lanes(&rows.mean[1][slot]) - mean[1],
                        load_lanes(&rows.mean[2][slot]) - mean[2]};
  const SieveLandmark<Lanes> metric{
      {},
      probe.l21,
      probe.l31,
      probe.l32,
      {probe.inverse_pivot[0], probe.inverse_pivot[1], probe.inverse_pivot[2]}};
  // (p + q)² = p² + 2pq + q², and p is at least the probe's bluntness times the length.
  const Lanes row_bluntness = load_lanes(&rows.bluntness[slot]);
  const Lanes means = sqrt(mahalanobis_squared(metric, d) +
                           row_bluntness * (row_bluntness + 2 * bluntness) * squared_norm(d));
  return means + 2 * abs(load_lanes(&rows.size[slot]) - size) +
         static_cast<float>(4 * kSoftening - 0.03);
}

}  // namespace

HWY_FLATTEN uint32_t sift(const SieveFace& probe, const SieveBlock& rows, double radius) {
  constexpr int kTermsInProduct = 5;
  const auto inverse_limit = static_cast<float>(0.99 / (4 * (std::min(radius, 1e6) + kSoftening)));
  const float scale = inverse_limit * inverse_limit * inverse_limit * inverse_limit * inverse_limit;
  std::array<float, kSieveRows> logs{};
  for (size_t slot = 0; slot < kSieveRows; slot += Lanes::kCount) {
    Lanes sum = 0;
    for (int first = 0; first < kLandmarks; first += kTermsInProduct) {
      Lanes product = scale;
#pragma GCC unroll 1
      for (int i = first; i < first + kTermsInProduct; ++i)
        product = product * term(probe[i], rows[i], slot);
      sum = sum + log(product) + 0 * product;
    }
    store_lanes(sum, &logs[slot]);
  }
  uint32_t near = radius > 1e6 ? ~0U : 0;
  for (size_t slot = 0; slot < kSieveRows; ++slot) near |= (logs[slot] > 0 ? 0U : 1U) << slot;
  return near;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(sift);

uint32_t sift(const SieveFace& probe, const SieveBlock& rows, double radius) {
  return HWY_DYNAMIC_DISPATCH(sift)(probe, rows, radius);
}

}  // namespace fg
#endif
