#include "search/sign_sketch.h"

#include "search/bit_plane_kernel.h"

namespace fg {

SignSketch::SignSketch(const Eigen::ArrayXf& variances, float radius)
    : deviations_(variances.head(kAxes).sqrt() + 1e-6F),
      likeness_(std::clamp(1 - radius * radius / (2 * variances.sum() + 1e-12F), 0.F, 0.95F)) {}

void SignSketch::set(uint32_t number, const Eigen::RowVectorXf& point) {
  size_ = std::max(size_, number + 1);
  blocks_.resize((size_ + kBlockRows - 1) / kBlockRows);
  uint8_t* plane = blocks_[number / kBlockRows].data();
  for (size_t group = 0; group < kAxes / kGroupNumbers; ++group) {
    unsigned bits = 0;
    for (size_t i = 0; i < kGroupNumbers; ++i)
      bits |= static_cast<unsigned>(point.data()[group * kGroupNumbers + i] > 0) << i;
    set_group(plane, group, number % kBlockRows, bits);
  }
}

// A point at the radius is that share of the probe plus normal noise. That gives each sign's mean,
// and so the mean and the spread of the sum.
std::vector<uint32_t> SignSketch::near(const Eigen::RowVectorXf& probe) const {
  constexpr float kDeviations = 2.4F;
  const Eigen::ArrayXf numbers = probe.head(kAxes);
  const Eigen::ArrayXf whole = (numbers / table_unit(numbers)).rint();
  // It is within 0.02 of the normal's error function.
  const Eigen::ArrayXf signs =
      (0.87F * likeness_ / std::sqrt(1 - likeness_ * likeness_) * numbers / deviations_).tanh();
  const float spread = std::sqrt((whole.square() * (1 - signs.square())).sum());
  const float least = ((whole * signs).sum() - kDeviations * spread + whole.abs().sum()) / 2 - 1;
  std::vector<uint32_t> found = rows_above(tables_of(whole), bytes_of<Block>(blocks_),
                                           static_cast<int16_t>(std::max(least, -1.F)));
  while (!found.empty() && found.back() >= size_) found.pop_back();
  return found;
}

}  // namespace fg
