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

using Column = std::array<float, kSieveRows>;

HWY_INLINE Floats all(float number) { return hn::Set(FloatTag{}, number); }
HWY_INLINE Floats from(const Column& column, size_t slot) {
  return hn::Load(FloatTag{}, &column[slot]);
}

// Good to 0.4%, and NaN at 0.
HWY_INLINE Floats rough_root(Floats x) { return x * hn::ApproximateReciprocalSqrt(x); }

// A float's bits, which are a little under (log₂ x + 127)·2²³. It keeps NaN, and gives it for
// infinity.
HWY_INLINE Floats rough_log(Floats x) {
  return hn::ConvertTo(FloatTag{}, hn::BitCast(hn::RebindToSigned<FloatTag>{}, x)) + all(0) * x;
}

enum class Mesh { coarse, fine };

// At most 4·(g + the softening). The constant taken off covers the tangents' rounding.
template <Mesh kMesh>
HWY_INLINE Floats term(const SieveLandmark<float>& probe, const Outline<Column>& rows,
                       size_t slot) {
  const auto& [mean, bluntness, size] = probe.outline;
  const Triple<Floats> d{from(rows.mean[0], slot) - all(mean[0]),
                         from(rows.mean[1], slot) - all(mean[1]),
                         from(rows.mean[2], slot) - all(mean[2])};
  const Floats rest = hn::Abs(from(rows.size, slot) - all(size)) + all(4 * kSoftening - 0.03);
  const Floats row_bluntness = from(rows.bluntness, slot);
  if constexpr (kMesh == Mesh::coarse)
    return rough_root(squared_norm(d)) * (row_bluntness + all(bluntness)) + rest;

  const SieveLandmark<Floats> metric{
      {},
      all(probe.l21),
      all(probe.l31),
      all(probe.l32),
      {all(probe.inverse_pivot[0]), all(probe.inverse_pivot[1]), all(probe.inverse_pivot[2])}};
  // (p + q)² = p² + 2pq + q², and p is at least the probe's bluntness times the length.
  return rough_root(mahalanobis_squared(metric, d) +
                    row_bluntness * (row_bluntness + all(2 * bluntness)) * squared_norm(d)) +
         rest;
}

// The rows that are ruled out.
template <Mesh kMesh>
HWY_INLINE auto are_far(const SieveFace& probe, const SieveBlock& rows, size_t slot,
                        float most_logs) {
  constexpr int kTermsInProduct = 5;
  Floats logs = all(0);
  for (int first = 0; first < kLandmarks; first += kTermsInProduct) {
    Floats product = all(1);
#pragma GCC unroll 5
    for (int i = 0; i < kTermsInProduct; ++i)
      product = product * term<kMesh>(probe[first + i], rows[first + i], slot);
    logs = logs + rough_log(product);
  }
  return hn::Gt(logs, all(most_logs));
}

}  // namespace

HWY_FLATTEN uint32_t sift(const SieveFace& probe, const SieveBlock& rows, float limit) {
  uint32_t near = 0;
  for (size_t slot = 0; slot < kSieveRows; slot += kFloats) {
    if (hn::AllTrue(FloatTag{}, are_far<Mesh::coarse>(probe, rows, slot, limit))) continue;
    std::array<uint8_t, 8> bits{};
    hn::StoreMaskBits(FloatTag{}, hn::Not(are_far<Mesh::fine>(probe, rows, slot, limit)),
                      bits.data());
    near |= static_cast<uint32_t>(bits[0] | bits[1] << 8) << slot;
  }
  return near;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(sift);

// The margin covers the rough roots.
float sieve_limit(double radius) {
  return static_cast<float>((kLandmarks * std::log2(1.01 * 4 * (radius + kSoftening)) + 5 * 127) *
                            0x1p23);
}

uint32_t sift(const SieveFace& probe, const SieveBlock& rows, float limit) {
  return HWY_DYNAMIC_DISPATCH(sift)(probe, rows, limit);
}

}  // namespace fg
#endif
