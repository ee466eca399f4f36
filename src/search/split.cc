#include "search/split.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "base/cancel.h"

namespace fg {
namespace {

constexpr size_t kEnoughForDirection = 256;
constexpr int kPowerIterations = 4;

// Some rows spread evenly over `rows`.
Points thinned(const RowsRef<float>& points, std::span<const int> rows) {
  Points few(std::min(rows.size(), kEnoughForDirection), points.cols());
  for (Eigen::Index i = 0; i < few.rows(); ++i)
    few.row(i) = points.row(rows[i * rows.size() / few.rows()]);
  return few;
}

}  // namespace

Points points_of(std::span<const Key> keys) {
  const size_t width = keys[0].kind.width;
  Points points(keys.size(), width);
  for (Eigen::Index i = 0; i < points.rows(); ++i)
    KeyView(keys[i]).decode({points.row(i).data(), width});
  return points;
}

Direction principal_direction(const Points& points) {
  Points offsets = points.rowwise() - points.colwise().mean();
  offsets /= std::max(offsets.cwiseAbs().maxCoeff(), std::numeric_limits<float>::min());
  Eigen::Index farthest = 0;
  offsets.rowwise().squaredNorm().maxCoeff(&farthest);
  Direction direction = offsets.row(farthest).normalized();
  for (int i = 0; i < kPowerIterations; ++i) {
    direction = (dot_products<float>(direction, offsets) * offsets).normalized();
  }
  return direction;
}

Cut halve(const RowsRef<float>& points, std::span<int> rows, ChooseDirection choose) {
  Direction direction = choose(thinned(points, rows));
  std::vector<std::pair<float, int>> heights;
  heights.reserve(rows.size());
  for (const int row : rows) heights.emplace_back(points.row(row).dot(direction), row);
  std::ranges::sort(heights);
  std::ranges::transform(heights, rows.begin(), &std::pair<float, int>::second);
  const size_t middle = heights.size() / 2;
  return {std::move(direction), std::midpoint(heights[middle - 1].first, heights[middle].first),
          (heights.back().first - heights.front().first) / 2};
}

// The last cuts are made among four to eight points.
SplitTree::SplitTree(const RowsRef<float>& sample, ChooseDirection choose)
    : depth_(std::bit_width(static_cast<size_t>(sample.rows()) / 4)), cuts_(size_t{1} << depth_) {
  std::vector<int> rows(sample.rows());
  std::ranges::iota(rows, 0);
  grow(1, sample, rows, choose);
}

void SplitTree::grow(size_t node, const RowsRef<float>& sample, std::span<int> rows,
                     ChooseDirection choose) {
  if (node >= cuts_.size()) return;
  allow_cancel();
  cuts_[node] = halve(sample, rows, choose);
  grow(2 * node, sample, rows.first(rows.size() / 2), choose);
  grow(2 * node + 1, sample, rows.subspan(rows.size() / 2), choose);
}

uint32_t SplitTree::place_of(std::span<const float> point) const {
  constexpr int kHeightBits = 8;
  const Eigen::Map<const Direction> numbers(point.data(), std::ssize(point));
  uint32_t node = 1;
  float height = 0;  // along the last cut, from -1 to 1
  for (int level = 0; level < depth_; ++level) {
    const Cut& cut = cuts_[node];
    const float offset = numbers.dot(cut.direction) - cut.threshold;
    height = offset / (std::abs(offset) + cut.spread + std::numeric_limits<float>::min());
    node = 2 * node + (offset > 0 ? 1 : 0);
  }
  return node << kHeightBits | static_cast<uint32_t>((height + 1) * 127);
}

}  // namespace fg
