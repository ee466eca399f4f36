#include "search/rotation.h"

#include <bit>
#include <random>

namespace fg {
namespace {

// The Walsh–Hadamard transform, in the form whose stages are all alike and so all vector code.
void hadamard(float* numbers, float* spare, size_t size) {
  const auto stage = [half = size / 2](const float* __restrict from, float* __restrict to) {
    for (size_t i = 0; i < half; ++i) {
      to[2 * i] = from[i] + from[half + i];
      to[2 * i + 1] = from[i] - from[half + i];
    }
  };
  float* from = numbers;
  for (size_t span = 1; span < size; span *= 2) {
    stage(from, spare);
    std::swap(from, spare);
  }
  const float scale = 1 / std::sqrt(static_cast<float>(size));
  for (size_t i = 0; i < size; ++i) numbers[i] = from[i] * scale;
}

}  // namespace

Rotation::Rotation(size_t dimensions) {
  std::mt19937 random;  // whose numbers the standard fixes
  for (Eigen::ArrayXf& signs : signs_) {
    signs.resize(static_cast<Eigen::Index>((dimensions + 31) / 32 * 32));
    for (float& sign : signs) sign = random() % 2 == 0 ? 1 : -1;
  }
}

// The transform takes a power of two of the numbers: by turns the first and the last.
Eigen::ArrayXf Rotation::operator()(const Eigen::ArrayXf& vector) const {
  const size_t size = std::bit_floor(static_cast<size_t>(width()));
  Eigen::ArrayXf turned = Eigen::ArrayXf::Zero(width());
  Eigen::ArrayXf spare(size);
  turned.head(vector.size()) = vector;
  for (size_t round = 0; round < signs_.size(); ++round) {
    turned *= signs_[round];
    hadamard(turned.data() + round % 2 * (width() - size), spare.data(), size);
  }
  return turned;
}

}  // namespace fg
