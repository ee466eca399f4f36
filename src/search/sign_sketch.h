#pragma once

// A list of points that changes, with up to 256 bits for each. It tells which may be near a
// probe in about two nanoseconds each. Of those right at the radius it misses 1 in 100, or up to 1
// in 5 if the list is long; of those well inside it, hardly any.

#include "search/codes.h"

namespace fg {

class SignSketch {
 public:
  // For points like those of the sample.
  SignSketch(const RowMatrix<float>& sample, float radius);

  // Its number must be one that was set before, or the next.
  void set(uint32_t number, const Eigen::RowVectorXf& point);

  std::vector<uint32_t> near(const Eigen::RowVectorXf& probe) const;

 private:
  size_t block_size() const { return axes_.rows() * kBlockRows / 8; }
  Eigen::ArrayXf projected(const Eigen::RowVectorXf& point) const;

  Eigen::RowVectorXf mean_;
  RowMatrix<float> axes_;
  float deviation_;
  float likeness_;    // the share of the probe that a point at the radius has
  float rarity_ = 0;  // in deviations, of the few far points that a probe can afford to get
  std::vector<uint8_t> blocks_;
  uint32_t size_ = 0;
};

}  // namespace fg
