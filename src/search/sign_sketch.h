#pragma once

// A list of points that changes, with a bit for each of their first axes. It tells which may be
// near a probe in about half a nanosecond each, and misses one in a hundred of those at the radius.

#include "search/codes.h"

namespace fg {

class SignSketch {
 public:
  static constexpr Eigen::Index kAxes = 128;

  // The points are centred, and on principal axes with these variances. There are at least kAxes.
  SignSketch(const Eigen::ArrayXf& variances, float radius);

  // Its number must be one that was set before, or the next.
  void set(uint32_t number, const Eigen::RowVectorXf& point);

  std::vector<uint32_t> near(const Eigen::RowVectorXf& probe) const;

 private:
  struct alignas(64) Block : std::array<uint8_t, kAxes * kBlockRows / 8> {};

  Eigen::ArrayXf deviations_;
  float likeness_;  // the share of the probe that a point at the radius has
  std::vector<Block> blocks_;
  uint32_t size_ = 0;
};

}  // namespace fg
