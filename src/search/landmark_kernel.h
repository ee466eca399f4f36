#pragma once

#include "search/codes.h"

namespace fg {

inline constexpr size_t kCodewords = 256;

// One landmark's codewords, in tangent coordinates.
struct alignas(64) Codebook {
  std::array<std::array<float, kCodewords>, Gaussian::kNumbers> numbers;
  std::array<float, kCodewords> half_squares;
};

// Writes to a column of `codes` the nearest codeword to that landmark of each point.
void find_codewords(const Codebook& codebook, int landmark, const RowMatrix<float>& points,
                    RowMatrix<uint8_t>& codes);

// A softened distance's logarithm is counted in these steps, from that of the softening.
inline constexpr float kStepsInNat = 24;

struct alignas(64) LandmarkTables : std::array<std::array<uint8_t, kCodewords>, kLandmarks> {};

struct LandmarkBlock {
  std::array<Column<uint8_t>, kLandmarks> codes;
  RowMask filled;
};

// As Scorer::score.
RowMask score_landmarks(const LandmarkTables& tables, const LandmarkBlock& block, Ahead coming,
                        float limit, Column<float>& scores);

}  // namespace fg
