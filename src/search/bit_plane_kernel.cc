#include "search/bit_plane_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/bit_plane_kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/row_mask-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

// More would overflow 16 bits.
constexpr size_t kMostBytesAtOnce = 256 * kGroupBytes;

// Of the distance: it covers the rounding of the operator's own sums.
constexpr float kKept = 1 - 5e-4F;

// A stretch of a plane, and its tables.
struct Stretch {
  const uint8_t* block;
  size_t offset;
  const uint8_t* tables;
  size_t size;
};

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void look_up(const Stretch& at, const Ahead& /*coming*/, Column<uint16_t>& sums) {
  sums.fill(0);
  for (size_t group = 0; group < at.size; group += kGroupBytes) {
    for (size_t slot = 0; slot < kBlockRows; ++slot) {
      const uint8_t two = at.block[at.offset + group + byte_of_slot(slot)];
      sums[slot] += at.tables[group + (two >> shift_of_slot(slot) & 15)];
    }
  }
}
#else
using ByteTag = hn::CappedTag<uint8_t, 64>;
using WordTag = hn::Repartition<uint16_t, ByteTag>;

// Each 128 bits hold the sums of other groups, for the same eight rows.
template <class Tag>
HWY_INLINE void store_eight(Tag tag, hn::Vec<Tag> words, uint16_t* sums) {
  if constexpr (hn::MaxLanes(Tag{}) == 8) {
    hn::StoreU(words, tag, sums);
  } else {
    const hn::Half<Tag> half;
    store_eight(half, hn::LowerHalf(half, words) + hn::UpperHalf(half, words), sums);
  }
}

// Pairs of bytes are summed as words, and so is the upper byte alone, which is then taken out.
HWY_INLINE void look_up(const Stretch& at, const Ahead& coming, Column<uint16_t>& sums) {
  const ByteTag bytes;
  const WordTag words;
  const auto nibble = hn::Set(bytes, 15);
  auto low_pairs = hn::Zero(words);
  auto low_odd = low_pairs;
  auto high_pairs = low_pairs;
  auto high_odd = low_pairs;
  for (size_t line = 0; line < at.size; line += Ahead::kLine) {
    coming.fetch(at.offset + line);
#pragma GCC unroll 4
    for (size_t part = 0; part < Ahead::kLine; part += hn::Lanes(bytes)) {
      const size_t i = line + part;
      const auto codes = hn::LoadU(bytes, at.block + at.offset + i);
      const auto table = hn::LoadU(bytes, at.tables + i);
      const auto shifted = hn::BitCast(bytes, hn::ShiftRight<4>(hn::BitCast(words, codes)));
      const auto low = hn::BitCast(words, hn::TableLookupBytes(table, codes & nibble));
      const auto high = hn::BitCast(words, hn::TableLookupBytes(table, shifted & nibble));
      low_pairs += low;
      low_odd += hn::ShiftRight<8>(low);
      high_pairs += high;
      high_odd += hn::ShiftRight<8>(high);
    }
  }
  store_eight(words, low_pairs - hn::ShiftLeft<8>(low_odd), sums.data());
  store_eight(words, low_odd, &sums[8]);
  store_eight(words, high_pairs - hn::ShiftLeft<8>(high_odd), &sums[16]);
  store_eight(words, high_odd, &sums[24]);
}
#endif

using BlockLanes = std::array<Lanes, kBlockRows / Lanes::kCount>;

HWY_INLINE BlockLanes products_of(const PlaneScan& scan, const uint8_t* block, const Ahead coming) {
  BlockLanes products;
  for (Lanes& product : products) product = -scan.middle;
  size_t offset = sizeof(BlockFits);
  for (size_t plane = scan.plane_widths.size(); plane-- > 0;) {
    const size_t size = scan.plane_widths[plane] / kGroupNumbers * kGroupBytes;
    const auto weight = static_cast<float>(1 << plane);
    for (size_t i = 0; i < size; i += kMostBytesAtOnce) {
      Column<uint16_t> sums;
      look_up({block, offset + i, &scan.tables[i], std::min(kMostBytesAtOnce, size - i)}, coming,
              sums);
      for (size_t part = 0; part < products.size(); ++part)
        products[part] = products[part] + weight * load_lanes(&sums[part * Lanes::kCount]);
    }
    offset += size;
  }
  return products;
}

HWY_INLINE Lanes load_halves(const Column<Half>& column, size_t slot) {
  const hn::Rebind<uint16_t, FloatTag> halves;
  const hn::RebindToUnsigned<FloatTag> wholes;
  Lanes lanes;
#pragma GCC unroll 4
  for (size_t i = 0; i < Lanes::kVectors; ++i) {
    const auto bits = hn::PromoteTo(wholes, hn::LoadU(halves, &column[slot + i * kFloats].bits));
    lanes.part[i] = hn::BitCast(FloatTag{}, hn::ShiftLeft<16>(bits));
  }
  return lanes;
}

}  // namespace

HWY_FLATTEN std::vector<uint32_t> rows_above(Bytes tables, Bytes blocks, int16_t least) {
  const hn::CappedTag<uint16_t, 8> words;
  const hn::RebindToSigned<decltype(words)> numbers;
  const auto start = reinterpret_cast<uintptr_t>(blocks.data()) + 4 * tables.size();
  const Ahead coming{start, start, 0};
  std::vector<uint32_t> rows;
  for (size_t offset = 0, first = 0; offset < blocks.size();
       offset += tables.size(), first += kBlockRows) {
    Column<uint16_t> sums;
    look_up({blocks.data(), offset, tables.data(), tables.size()}, coming, sums);
    auto most = hn::Zero(numbers);
#pragma GCC unroll 4
    for (size_t slot = 0; slot < kBlockRows; slot += hn::Lanes(words))
      most = hn::Max(most, hn::BitCast(numbers, hn::LoadU(words, &sums[slot])));
    if (hn::AllFalse(numbers, most > hn::Set(numbers, least))) continue;
    for (size_t slot = 0; slot < kBlockRows; ++slot) {
      if (std::cmp_greater(sums[slot], least)) rows.push_back(first + slot);
    }
  }
  return rows;
}

FromOrigin measure_origin(const PlaneScan& scan, const KeyView& origin) {
  using vector_ops::load;
  const FloatTag tag;
  const Floats step = hn::Set(tag, origin.scales.step);
  const Floats offset = hn::Set(tag, origin.scales.second);
  Floats squares = hn::Zero(tag);
  Floats weighted = squares;
  for (size_t i = 0; i < origin.kind.width; i += kFloats) {
    const Floats gap = hn::MulAdd(load(origin.codes + i), step, offset) - load(scan.probe + i);
    const Floats part = gap * load(scan.weights + i);
    squares += gap * gap;
    weighted += part * part;
  }
  const float length = std::sqrt(hn::GetLane(hn::SumOfLanes(tag, weighted)));
  return {(1 - 2e-4F) * hn::GetLane(hn::SumOfLanes(tag, squares)) - 1e-34F,
          2 * scan.caution * ((1 + 2e-4F) * length + scan.table_error)};
}

// ‖q − x‖² = ‖q − c‖² + ‖r‖² − 2(q − c)·r, for a probe q and a row x = c + r.
HWY_FLATTEN RowMask score_planes(const PlaneOperands& operands, const uint8_t* block, float limit,
                                 Column<float>& scores) {
  const auto& [scan, list, angle, coming] = operands;
  const auto& fits = *reinterpret_cast<const BlockFits*>(block);
  coming.fetch(0, sizeof fits);
  const BlockLanes products = products_of(scan, block, coming);
  RowMask near = 0;
  for (size_t slot = 0; slot < kBlockRows; slot += Lanes::kCount) {
    const Lanes squares =
        load_lanes(&fits.offset[slot]) + list.squares -
        scan.unit * load_halves(fits.scale, slot) * products[slot / Lanes::kCount] -
        list.error_weight * load_halves(fits.error, slot);
    const Lanes slack = scan.caution * (load_halves(fits.slack, slot) + scan.slack);
    const Lanes norm = load_halves(fits.norm, slot);
    Lanes score = max(kKept * sqrt(where(0 < squares, squares, 0)) - slack, 0);
    if (angle.norm > 0) {
      // One less the cosine, by the law of cosines.
      const Lanes gap = abs(norm - angle.norm) + (1.01F * Half::kError) * norm + 1e-6F * angle.norm;
      score = max((score * score - gap * gap) / (norm * (2 * (1 + Half::kError) * angle.norm)) -
                      angle.margin,
                  0);
    }
    if (angle.product_norm > 0) {
      const Lanes negated_cosine = score - (1 + angle.margin);
      score = angle.product_norm * norm *
              (negated_cosine - (1.01F * Half::kError) * abs(negated_cosine));
    }
    store_lanes(score, &scores[slot]);
    near |= (mask_of(score < limit) & mask_of(0 < norm)) << slot;
  }
  return near;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(measure_origin);
HWY_EXPORT(rows_above);
HWY_EXPORT(score_planes);

std::vector<uint32_t> rows_above(Bytes tables, Bytes blocks, int16_t least) {
  return HWY_DYNAMIC_DISPATCH(rows_above)(tables, blocks, least);
}

FromOrigin measure_origin(const PlaneScan& scan, const KeyView& origin) {
  return HWY_DYNAMIC_DISPATCH(measure_origin)(scan, origin);
}

RowMask score_planes(const PlaneOperands& operands, const uint8_t* block, float limit,
                     Column<float>& scores) {
  return HWY_DYNAMIC_DISPATCH(score_planes)(operands, block, limit, scores);
}

}  // namespace fg
#endif
