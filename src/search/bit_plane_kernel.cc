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

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void add_look_ups(const PlaneLayer& layer, size_t offset, const uint8_t* tables,
                             size_t size, float* sums) {
  const uint8_t* plane = layer.bytes + offset;
  for (size_t group = 0; group < size; group += kGroupBytes) {
    for (size_t slot = 0; slot < kBlockRows; ++slot) {
      const size_t code = plane[group + byte_of_slot(slot)] >> shift_of_slot(slot) & 15;
      sums[slot] += static_cast<float>(tables[group + code]);
    }
  }
}
#else
using ByteTag = hn::CappedTag<uint8_t, 64>;
using WordTag = hn::Repartition<uint16_t, ByteTag>;

// Each 128 bits hold the sums of other groups, for the same eight rows.
HWY_INLINE void add_eight(hn::Vec<WordTag> words, float* sums) {
  const hn::CappedTag<float, 8> floats;
  const hn::Rebind<uint16_t, decltype(floats)> few;
  HWY_ALIGN std::array<uint16_t, hn::MaxLanes(WordTag{})> parts;
  hn::Store(words, WordTag{}, parts.data());
  for (size_t row = 0; row < 8; row += hn::Lanes(floats)) {
    auto total = hn::LoadU(few, &parts[row]);
    for (size_t part = 8; part < parts.size(); part += 8)
      total += hn::LoadU(few, &parts[part + row]);
    const auto whole = hn::PromoteTo(hn::RebindToSigned<decltype(floats)>{}, total);
    hn::StoreU(hn::LoadU(floats, sums + row) + hn::ConvertTo(floats, whole), floats, sums + row);
  }
}

// Pairs of bytes are summed as words, and so is the upper byte alone, which is then taken out.
HWY_INLINE void add_look_ups(const PlaneLayer& layer, size_t offset, const uint8_t* tables,
                             size_t size, float* sums) {
  const uint8_t* plane = layer.bytes + offset;
  const ByteTag bytes;
  const WordTag words;
  const auto nibble = hn::Set(bytes, 15);
  auto low_pairs = hn::Zero(words);
  auto low_odd = low_pairs;
  auto high_pairs = low_pairs;
  auto high_odd = low_pairs;
  const Ahead coming = layer.coming;
  for (size_t line = 0; line < size; line += Ahead::kLine) {
    coming.fetch(offset + line);
#pragma GCC unroll 4
    for (size_t part = 0; part < Ahead::kLine; part += hn::Lanes(bytes)) {
      const size_t i = line + part;
      const auto codes = hn::LoadU(bytes, plane + i);
      const auto table = hn::LoadU(bytes, tables + i);
      const auto shifted = hn::BitCast(bytes, hn::ShiftRight<4>(hn::BitCast(words, codes)));
      const auto low = hn::BitCast(words, hn::TableLookupBytes(table, codes & nibble));
      const auto high = hn::BitCast(words, hn::TableLookupBytes(table, shifted & nibble));
      low_pairs += low;
      low_odd += hn::ShiftRight<8>(low);
      high_pairs += high;
      high_odd += hn::ShiftRight<8>(high);
    }
  }
  add_eight(low_pairs - hn::ShiftLeft<8>(low_odd), sums);
  add_eight(low_odd, sums + 8);
  add_eight(high_pairs - hn::ShiftLeft<8>(high_odd), sums + 16);
  add_eight(high_odd, sums + 24);
}
#endif

HWY_INLINE void add_plane(PlaneScan& scan, const PlaneLayer& layer, size_t offset) {
  for (size_t slot = 0; slot < kBlockRows; slot += Lanes::kCount)
    store_lanes(2 * load_lanes(&scan.products[slot]) - scan.middle, &scan.products[slot]);
  for (size_t i = 0; i < scan.tables.size(); i += kMostBytesAtOnce) {
    add_look_ups(layer, offset + i, &scan.tables[i],
                 std::min(kMostBytesAtOnce, scan.tables.size() - i), scan.products.data());
  }
}

}  // namespace

HWY_FLATTEN RowMask score_planes(PlaneScan& scan, const PlaneLayer& layer, float limit,
                                 Column<float>* scores) {
  const size_t start = layer.is_first ? sizeof(RowLengths) : 0;
  const uint8_t* fits = layer.bytes + start;
  layer.coming.fetch(0, start + sizeof(RowFits));
  for (size_t slot = 0; layer.is_first && slot < kBlockRows; slot += Lanes::kCount) {
    store_lanes(load_column<float>(layer.bytes, offsetof(RowLengths, residual), slot),
                &scan.lengths.residual[slot]);
    store_lanes(load_column<float>(layer.bytes, offsetof(RowLengths, norm), slot),
                &scan.lengths.norm[slot]);
    store_lanes(0, &scan.products[slot]);
  }
  for (size_t plane = 0; plane < layer.planes; ++plane)
    add_plane(scan, layer, start + sizeof(RowFits) + plane * scan.tables.size());

  constexpr float kKept = 1 - kBoundMargin;
  RowMask near = 0;
  for (size_t slot = 0; slot < kBlockRows; slot += Lanes::kCount) {
    const Lanes scale = load_column<float>(fits, offsetof(RowFits, scale), slot);
    const Lanes error = load_column<float>(fits, offsetof(RowFits, error), slot);
    const Lanes norm = load_lanes(&scan.lengths.norm[slot]);
    const Lanes squares =
        load_column<float>(fits, offsetof(RowFits, offset), slot) + scan.centre_squared -
        scan.unit * scale * load_lanes(&scan.products[slot]) - scan.error_weight * error -
        scan.length_weight * (load_lanes(&scan.lengths.residual[slot]) + error);
    // The distance's square, or else one less the cosine, by the law of cosines.
    Lanes score = squares * (kKept * kKept);
    if (scan.norm > 0) {
      const Lanes gap = abs(norm - scan.norm) + 1e-6F * (norm + scan.norm);
      score = (squares - gap * gap) / (norm * (2 * scan.norm / kKept)) - scan.margin;
    }
    score = max(score, 0);
    const RowMask mask =
        mask_of(score < (scan.norm > 0 ? limit : limit * limit + 1e-37F)) & mask_of(0 < norm);
    if (mask != 0 && scores != nullptr)
      store_lanes(scan.norm > 0 ? score : sqrt(score), &(*scores)[slot]);
    near |= mask << slot;
  }
  return near;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(score_planes);

RowMask score_planes(PlaneScan& scan, const PlaneLayer& layer, float limit, Column<float>* scores) {
  return HWY_DYNAMIC_DISPATCH(score_planes)(scan, layer, limit, scores);
}

}  // namespace fg
#endif
