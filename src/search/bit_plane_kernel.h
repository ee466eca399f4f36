#pragma once

#include <bit>

#include "search/codes.h"

namespace fg {

// A plane has 16 bytes for each four numbers, with a row's four bits in half a byte. A table has 16
// bytes too: what each such half adds to the row's product with the probe.
inline constexpr size_t kGroupNumbers = 4;
inline constexpr size_t kGroupBytes = 16;

// This order is the one in which the kernel's sums come out.
inline size_t byte_of_slot(size_t slot) { return slot % 8 * 2 + slot / 8 % 2; }
inline size_t shift_of_slot(size_t slot) { return slot / 16 * 4; }

inline void set_group(uint8_t* plane, size_t group, size_t slot, unsigned bits) {
  const size_t place = group * kGroupBytes + byte_of_slot(slot);
  plane[place] = (plane[place] & ~(15U << shift_of_slot(slot))) | bits << shift_of_slot(slot);
}

// The least by which numbers can be divided and rounded, for their tables to fit in bytes.
float table_unit(const Eigen::ArrayXf& numbers);

// What each four bits add to the product with these whole numbers, plus what makes the least 0.
std::vector<uint8_t> tables_of(const Eigen::ArrayXf& whole);

// The rows whose look-ups add up to more than `least`, in blocks that are one short plane each.
std::vector<uint32_t> rows_above(Bytes tables, Bytes blocks, int16_t least);

// The upper half of a float that is not negative.
struct Half {
  static constexpr float kError = 0x1p-8F;  // of the nearest, as a share

  static Half nearest(float number) { return plus(number, 0x8000); }
  static Half above(float number) { return plus(number, 0xFFFF); }
  static Half plus(float number, uint32_t low_bits) {
    return {static_cast<uint16_t>((std::bit_cast<uint32_t>(number) + low_bits) >> 16)};
  }

  // NOLINTNEXTLINE(google-explicit-constructor): it loses nothing
  operator float() const { return std::bit_cast<float>(uint32_t{bits} << 16); }

  uint16_t bits;
};

template <class Whole, class Halves>
struct Fits {
  Whole offset;  // the part of the squared distance that is the same for every probe
  Halves scale;
  Halves error;  // the weighted length of what the codes lose
  Halves slack;  // how far the vector may be from what was encoded
  Halves norm;   // of the vector itself; 0 in a slot that was never filled
};
using RowFit = Fits<float, Half>;

// A block starts with these. Its planes follow, the highest first.
using BlockFits = Fits<Column<float>, Column<Half>>;

// A probe, ready for one layer.
struct PlaneScan {
  std::vector<uint8_t> tables;
  std::span<const size_t> plane_widths;
  const float* probe;
  const float* weights;
  float middle;   // what the tables give for a row that is zero
  float unit;     // of the tables, doubled
  float caution;  // the share of the worst error that is allowed for
  float table_error;
  float slack;
};

// The probe against one list.
struct FromOrigin {
  float squares;
  float error_weight;
};
FromOrigin measure_origin(const PlaneScan& scan, const KeyView& origin);

struct Angle {
  float norm;          // the probe's, as it was scaled, if it is compared by angle; else 0
  float margin;        // that the cosine's rounding needs
  float product_norm;  // the probe's own, for an inner product; else 0
};

struct PlaneOperands {
  const PlaneScan& scan;
  FromOrigin list;
  Angle angle;
  Ahead coming;
};

// As Scorer::score.
RowMask score_planes(const PlaneOperands& operands, const uint8_t* block, float limit,
                     Column<float>& scores);

}  // namespace fg
