#pragma once

// A bound of `<->` from a face's key in whole numbers, which takes a fifth of the time of the
// key's own bound, and reaches about 0.6 of it. docs/index_design.md has the proof.

#include "search/codes.h"

namespace fg {

class FaceScreen {
 public:
  // A column of a key is read with the bytes before it, so that it fills a vector.
  static constexpr size_t kLanes = 32;
  static constexpr size_t kSpareLanes = kLanes - kLandmarks;

  // Null for a probe whose means are out of its range.
  static std::unique_ptr<FaceScreen> make(const FaceProbe& probe);

  // Of a block of keys. A key that is out of its range gets 0.
  void bound(const uint8_t* keys, const Ahead& coming, Column<float>& bounds) const;

  // The rest is for the kernel.
  template <class T, size_t kCount>
  using Columns = std::array<std::array<T, kLanes>, kCount>;

  // The probe's logarithms are kept in units of each of 64 steps, from 2⁻⁸ up, 16 to an octave.
  static constexpr uint32_t kSteps = 64;
  static constexpr uint32_t kStepShift = 19;
  static constexpr uint32_t kFirstStep = (127 - 8) << 4;

  alignas(64) std::array<Columns<int8_t, 6>, kSteps> logs{};
  Columns<int16_t, 3> means{};
  Columns<int16_t, 6> whitening{};  // a lower triangle, row by row
  std::array<int16_t, kLanes> sharpness{};
  std::array<int16_t, kLanes> log_slack{};
};

}  // namespace fg
