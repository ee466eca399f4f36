#pragma once

// A vector's codes: its residual from its list's centre, turned, in five bits a number. The highest
// bit alone gives an estimate, as in RaBitQ (Gao and Long, 2024), and more bits a closer bound.

#include "search/codes.h"

namespace fg {

// Squares of such lengths neither overflow nor vanish in floats.
inline bool is_codable_norm(double inverse_norm) {
  return inverse_norm > 1e-12 && inverse_norm < 1e12;
}

std::unique_ptr<Coder> bit_plane_coder(const KeyView& mean, float usual_norm);

}  // namespace fg
