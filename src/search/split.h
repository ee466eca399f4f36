#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/key.h"
#include "subspace/products.h"

namespace fg {

using Points = RowMatrix<float>;
using Direction = Eigen::RowVectorXf;

// Of at least one key, all of one kind.
Points points_of(std::span<const Key> keys);

// Says across which direction to cut some points in two.
using ChooseDirection = Direction (*)(const Points& points);

// The direction of greatest variance, roughly. Cuts across it keep neighbours together several
// times better than cuts across one coordinate do.
Direction principal_direction(const Points& points);

// Puts the half of `rows` that lies lower along a chosen direction first, and returns the cut.
struct Cut {
  Direction direction;
  float threshold;
  float spread;  // about how far the points lie from it
};
Cut halve(const RowsRef<float>& points, std::span<int> rows, ChooseDirection choose);

// Halves a sample again and again, so that any point can be given a place in a line along which
// neighbours tend to be near.
class SplitTree {
 public:
  SplitTree(const RowsRef<float>& sample, ChooseDirection choose);

  // Never 0.
  uint32_t place_of(std::span<const float> point) const;

 private:
  void grow(size_t node, const RowsRef<float>& sample, std::span<int> rows, ChooseDirection choose);

  int depth_;
  std::vector<Cut> cuts_;  // node n, from 1, has the children 2n and 2n + 1
};

}  // namespace fg
