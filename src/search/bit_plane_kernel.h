#pragma once

#include "search/codes.h"

namespace fg {

// A plane has 16 bytes for each four numbers, with a row's four bits in half a byte. A table has 16
// bytes too: what each such half adds to the row's product with the probe.
inline constexpr size_t kGroupNumbers = 4;
inline constexpr size_t kGroupBytes = 16;

// This order is the one in which the kernel's sums come out.
inline size_t byte_of_slot(size_t slot) { return slot % 8 * 2 + slot / 8 % 2; }
inline size_t shift_of_slot(size_t slot) { return slot / 16 * 4; }

// The first layer starts with these.
struct RowLengths {
  Column<float> residual;
  Column<float> norm;  // of the vector itself; 0 in a slot that was never filled
};

// Each layer then has these, which hold for its planes and all before.
struct RowFits {
  Column<float> scale;
  Column<float> offset;  // the part of the squared distance that is the same for every probe
  Column<float> error;   // the length of what the codes lose
};

// A probe against a list, and the block that is being scored.
struct PlaneScan {
  std::vector<uint8_t> tables;
  float middle;  // what the tables give for a row that is zero
  float unit;    // of the tables, doubled
  float norm;    // the probe's, if it is compared by angle; else 0
  float margin;  // that an angle's rounding needs

  float centre_squared;
  float error_weight;   // of a row's error
  float length_weight;  // of the length of its codes

  RowLengths lengths;
  Column<float> products;
};

struct PlaneLayer {
  const uint8_t* bytes;
  bool is_first;
  size_t planes;
  Ahead coming;
};

// As Scorer::score.
RowMask score_planes(PlaneScan& scan, const PlaneLayer& layer, float limit, Column<float>* scores);

}  // namespace fg
