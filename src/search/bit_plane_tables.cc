#include "search/bit_plane_kernel.h"

namespace fg {

float table_unit(const Eigen::ArrayXf& numbers) {
  constexpr float kLargestSum = UINT8_MAX - kGroupNumbers;
  const auto groups = numbers.reshaped(kGroupNumbers, numbers.size() / kGroupNumbers);
  return groups.abs().colwise().sum().maxCoeff() / kLargestSum + 1e-36F;
}

std::vector<uint8_t> tables_of(const Eigen::ArrayXf& whole) {
  std::vector<uint8_t> tables(whole.size() / kGroupNumbers * kGroupBytes);
  uint8_t* table = tables.data();
  for (const float* group = whole.data(); group != whole.data() + whole.size();
       group += kGroupNumbers, table += kGroupBytes) {
    std::array<uint8_t, kGroupBytes> sums{};
    for (size_t i = 0; i < kGroupNumbers; ++i) {
      const auto number = static_cast<int>(group[i]);
      const auto if_set = static_cast<uint8_t>(std::max(number, 0));
      const auto if_clear = static_cast<uint8_t>(std::max(-number, 0));
      for (uint8_t bits = 0; bits < kGroupBytes; ++bits)
        sums[bits] += (bits & 1 << i) != 0 ? if_set : if_clear;
    }
    std::ranges::copy(sums, table);
  }
  return tables;
}

}  // namespace fg
