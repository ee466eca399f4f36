// Highway includes this file once for each vector target.
#if defined(FG_SEARCH_ROW_MASK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FG_SEARCH_ROW_MASK_INL_H
#undef FG_SEARCH_ROW_MASK_INL_H
#else
#define FG_SEARCH_ROW_MASK_INL_H
#endif

#include "gaussian/lanes-inl.h"
#include "search/codes.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {

// A bit for each lane in which the condition holds.
HWY_INLINE RowMask mask_of(const LessThan& condition) {
  RowMask mask = 0;
#pragma GCC unroll 4
  for (int i = 0; i < Lanes::kVectors; ++i) {
    std::array<uint8_t, 8> bits{};
    hn::StoreMaskBits(FloatTag{}, hn::Lt(condition.left.part[i], condition.right.part[i]),
                      bits.data());
    mask |= static_cast<RowMask>(bits[0] | bits[1] << 8) << (i * kFloats);
  }
  return mask;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
