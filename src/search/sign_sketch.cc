#include "search/sign_sketch.h"

#include <random>

#include "search/bit_budget.h"
#include "search/bit_plane_kernel.h"
#include "search/rotation.h"
#include "subspace/eigensystem.h"

namespace fg {

namespace {

RowMatrix<float> random_rotation(Eigen::Index size) {
  std::mt19937 random;
  const auto noise = [&] { return static_cast<double>(random()) - std::mt19937::max() / 2.0; };
  return eigensystem(RowMatrix<double>::NullaryExpr(size, size, noise)).vectors.cast<float>();
}

}  // namespace

// The first principal axes are mixed. Or else a person who has many faces would have one axis, and
// so one bit.
SignSketch::SignSketch(const RowMatrix<float>& sample, float radius)
    : mean_(sample.colwise().mean()) {
  const auto bits =
      static_cast<Eigen::Index>(std::min<size_t>(rounded_up(sample.cols(), kBandAxes), 256));
  Eigen::ArrayXf variances;
  const Rotation rotation(sample.rowwise() - mean_, variances);
  axes_ = dot_products<float>(random_rotation(bits), Points(rotation.axes(bits).transpose()));
  deviation_ =
      std::sqrt(variances.head(std::min(bits, variances.size())).sum() / static_cast<float>(bits)) +
      1e-6F;
  likeness_ = std::clamp(1 - radius * radius / (2 * variances.sum() + 1e-12F), 0.F, 0.95F);
}

Eigen::ArrayXf SignSketch::projected(const Eigen::RowVectorXf& point) const {
  return dot_products<float>(Direction(point - mean_), axes_).transpose();
}

void SignSketch::set(uint32_t number, const Eigen::RowVectorXf& point) {
  constexpr double kAffordable = 4;
  const bool is_new = number == size_;
  if (is_new) ++size_;
  if (is_new && number % kBlockRows == 0) {
    blocks_.resize(blocks_.size() + block_size());
    rarity_ = deviations_for(kAffordable / size_);
  }
  uint8_t* plane = &blocks_[number / kBlockRows * block_size()];
  const Eigen::ArrayXf own = projected(point);
  const float* numbers = own.data();
  for (size_t group = 0; group < own.size() / kGroupNumbers; ++group) {
    unsigned bits = 0;
    for (size_t i = 0; i < kGroupNumbers; ++i) bits |= static_cast<unsigned>(*numbers++ > 0) << i;
    set_group(plane, group, number % kBlockRows, bits);
  }
}

// A point at the radius is that share of the probe plus normal noise. That gives each sign's mean,
// by a curve that is close to the normal's, and so the mean and the spread of the sum.
std::vector<uint32_t> SignSketch::near(const Eigen::RowVectorXf& probe) const {
  const Eigen::ArrayXf numbers = projected(probe);
  const Eigen::ArrayXf whole = (numbers / table_unit(numbers)).rint();
  const Eigen::ArrayXf signs =
      (0.87F * likeness_ / std::sqrt(1 - likeness_ * likeness_) * numbers / deviation_).tanh();
  const float mean = (whole * signs).sum();
  const float spread = std::sqrt((whole.square() * (1 - signs.square()).max(0)).sum());
  const float least =
      std::clamp(rarity_ * whole.matrix().norm(), mean - 2.4F * spread, mean - 0.85F * spread);
  std::vector<uint32_t> found =
      rows_above(tables_of(whole), blocks_,
                 static_cast<int16_t>(std::max((least + whole.abs().sum()) / 2 - 1, -1.F)));
  while (!found.empty() && found.back() >= size_) found.pop_back();
  return found;
}

}  // namespace fg
