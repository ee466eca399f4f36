#include "search/landmark_kernel.h"

#include <bit>

#include "gaussian/face_distance.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/landmark_kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/row_mask-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void sum_terms(const LandmarkTables& tables, const LandmarkBlock& block,
                          Column<uint16_t>& sums) {
  sums.fill(0);
  for (int i = 0; i < kLandmarks; ++i) {
    for (size_t slot = 0; slot < kBlockRows; ++slot) sums[slot] += tables[i][block.codes[i][slot]];
  }
}
#else
using ByteTag = hn::CappedTag<int8_t, kBlockRows>;
using WordTag = hn::Repartition<uint16_t, ByteTag>;
using ByteVector = hn::Vec<ByteTag>;

// A shuffle picks among 16 entries, and each higher bit of a code between two such picks.
template <size_t kEntries>
HWY_INLINE ByteVector look_up(const uint8_t* table, ByteVector codes) {
  const ByteTag bytes;
  if constexpr (kEntries == 16) {
    return hn::TableLookupBytes(hn::LoadDup128(bytes, reinterpret_cast<const int8_t*>(table)),
                                codes & hn::Set(bytes, 15));
  } else {
    constexpr int kToSign = std::countr_zero(kCodewords / kEntries);
    // Not IfNegativeThenElse, which Highway 1.0.3 gets wrong on SSSE3.
    return hn::IfThenElse(
        hn::BitCast(bytes, hn::ShiftLeft<kToSign>(hn::BitCast(WordTag{}, codes))) < hn::Zero(bytes),
        look_up<kEntries / 2>(table + kEntries / 2, codes), look_up<kEntries / 2>(table, codes));
  }
}

HWY_INLINE void sum_terms(const LandmarkTables& tables, const LandmarkBlock& block,
                          Column<uint16_t>& sums) {
  const ByteTag bytes;
  const WordTag words;
  const hn::Rebind<uint8_t, WordTag> half;
  for (size_t slot = 0; slot < kBlockRows; slot += hn::Lanes(bytes)) {
    auto lower = hn::Zero(words);
    auto upper = lower;
    for (int i = 0; i < kLandmarks; ++i) {
      const auto codes = hn::LoadU(bytes, reinterpret_cast<const int8_t*>(&block.codes[i][slot]));
      const auto terms = hn::BitCast(hn::RebindToUnsigned<ByteTag>{},
                                     look_up<kCodewords>(tables[i].data(), codes));
      lower += hn::PromoteTo(words, hn::LowerHalf(half, terms));
      upper += hn::PromoteTo(words, hn::UpperHalf(half, terms));
    }
    hn::StoreU(lower, words, &sums[slot]);
    hn::StoreU(upper, words, &sums[slot + hn::Lanes(words)]);
  }
}
#endif

}  // namespace

// Each codeword's number takes the place of its score's last bits.
HWY_FLATTEN void find_codewords(const Codebook& codebook, int landmark,
                                const RowMatrix<float>& points, RowMatrix<uint8_t>& codes) {
  const FloatTag tag;
  const hn::RebindToUnsigned<FloatTag> ints;
  const auto high_bits = hn::Set(ints, ~uint32_t{kCodewords - 1});
  for (Eigen::Index row = 0; row < points.rows(); ++row) {
    const float* point = &points(row, landmark);
    Floats least = hn::Set(tag, HUGE_VALF);
    auto names = hn::Iota(ints, 0);
    for (size_t first = 0; first < kCodewords; first += Lanes::kCount) {
      Lanes scores = load_lanes(&codebook.half_squares[first]);
#pragma GCC unroll 9
      for (size_t k = 0; k < Gaussian::kNumbers; ++k)
        scores = scores - load_lanes(&codebook.numbers[k][first]) * point[k * kLandmarks];
#pragma GCC unroll 4
      for (const Floats& part : scores.part) {
        least = hn::Min(least, hn::BitCast(tag, (hn::BitCast(ints, part) & high_bits) | names));
        names += hn::Set(ints, kFloats);
      }
    }
    codes(row, landmark) = std::bit_cast<uint32_t>(hn::GetLane(hn::MinOfLanes(tag, least)));
  }
}

HWY_FLATTEN RowMask score_landmarks(const LandmarkTables& tables, const LandmarkBlock& block,
                                    Ahead coming, float limit, Column<float>& scores) {
  coming.fetch(0, sizeof block);
  Column<uint16_t> sums;
  sum_terms(tables, block, sums);
  RowMask near = 0;
  for (size_t slot = 0; slot < kBlockRows; slot += Lanes::kCount) {
    const Lanes score = static_cast<float>(kSoftening) *
                        (exp(load_lanes(&sums[slot]) * (1 / (kStepsInNat * kLandmarks))) - 1);
    store_lanes(score, &scores[slot]);
    near |= mask_of(score < limit) << slot;
  }
  return near & block.filled;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(find_codewords);
HWY_EXPORT(score_landmarks);

void find_codewords(const Codebook& codebook, int landmark, const RowMatrix<float>& points,
                    RowMatrix<uint8_t>& codes) {
  HWY_DYNAMIC_DISPATCH(find_codewords)(codebook, landmark, points, codes);
}

RowMask score_landmarks(const LandmarkTables& tables, const LandmarkBlock& block, Ahead coming,
                        float limit, Column<float>& scores) {
  return HWY_DYNAMIC_DISPATCH(score_landmarks)(tables, block, coming, limit, scores);
}

}  // namespace fg
#endif
