#pragma once

#include <bit>

#include "search/split.h"

namespace fg {

// Up to 32 centres, laid out to be compared with many points.
class Panel {
 public:
  static constexpr int kCentres = 32;

  // The lower, the nearer: ‖c‖²/2 − p·c. Its last bits are the centre's row, so the least score
  // names its centre.
  using Scores = Eigen::Array<float, kCentres, 1>;
  static constexpr uint32_t kNames = 512;
  static uint32_t name_in(float score) { return std::bit_cast<uint32_t>(score) % kNames; }

  static std::vector<Panel> split(const Points& centres);

  std::vector<Scores> scores(const Points& points, std::span<const uint32_t> rows) const;

  // The rest is for the kernel.
  struct alignas(64) Numbers : std::array<float, kCentres> {};
  Numbers half_squares;
  std::vector<Numbers> columns;
  uint32_t first_name;
};

}  // namespace fg
