#pragma once

// A vector's codes: its residual from its list's centre, along principal axes, in a few bits for
// each. Estimates are scaled as in RaBitQ (Gao and Long, 2024).

#include "search/codes.h"

namespace fg {

// Squares of such lengths neither overflow nor vanish in floats.
inline bool is_codable_norm(double inverse_norm) {
  return inverse_norm > 1e-12 && inverse_norm < 1e12;
}

std::vector<uint8_t> train_bit_planes(const Training& training);
std::unique_ptr<Coder> load_bit_planes(KeyKind kind, Bytes trained);

}  // namespace fg
