#include "search/partition.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/cancel.h"

namespace fg {
namespace {

constexpr size_t kBlockSize = 32;
constexpr size_t kBlocksTried = 6;
constexpr int kIterations = 4;

// Gives each row the number of its cell after halving until there are `cells`.
void halve_into(const Points& points, std::span<int> rows, size_t first, size_t cells,
                std::span<size_t> lists) {
  if (cells == 1) {
    for (const int row : rows) lists[row] = first;
    return;
  }
  allow_cancel();
  halve(points, rows, principal_direction);
  halve_into(points, rows.first(rows.size() / 2), first, cells / 2, lists);
  halve_into(points, rows.subspan(rows.size() / 2), first + cells / 2, cells / 2, lists);
}

Key key_at(KeyKind kind, const Direction& point) {
  return key_of(point_at(kind, {point.data(), kind.width}));
}

}  // namespace

Partition::Block::Block(std::span<const Key> keys)
    : memory_(KeyColumns::bytes_for(keys[0].kind, keys.size())),
      distances_(keys.size() + KeyColumns::kColumnOverrun),
      kind_(keys[0].kind),
      count_(keys.size()) {
  for (size_t i = 0; i < count_; ++i) KeyColumns{kind_, count_, memory_.data()}.put(i, keys[i]);
}

std::span<const float> Partition::Block::distances(const Query& query) {
  query.bound_all({kind_, count_, memory_.data()}, count_, distances_.data());
  return {distances_.data(), count_};
}

size_t Partition::lists_for(double rows, size_t most) {
  // Shorter lists would leave too much of their last page empty.
  constexpr double kLeastRowsInList = 100;
  const auto lists = static_cast<size_t>(std::min(5 * std::sqrt(rows), rows / kLeastRowsInList));
  return std::min(lists, most) < kBlockSize ? 0 : std::bit_floor(std::min(lists, most));
}

Partition::Partition(std::span<const Key> sample, size_t lists)
    : kind_(sample[0].kind), means_(lists, kind_.width) {
  Points points(sample.size(), kind_.width);
  for (Eigen::Index i = 0; i < points.rows(); ++i)
    KeyView(sample[i]).decode({points.row(i).data(), kind_.width});
  std::vector<int> rows(sample.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<size_t> assigned(sample.size());
  halve_into(points, rows, 0, lists, assigned);
  move_centres(points, assigned);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    std::ranges::transform(sample, assigned.begin(),
                           [&](const Key& key) { return nearest_to(key).list; });
    move_centres(points, assigned);
  }
}

// A centre that has lost all its points stays where it was.
void Partition::move_centres(const Points& points, std::span<const size_t> lists) {
  std::vector<float> counts(means_.rows());
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    auto mean = means_.row(static_cast<Eigen::Index>(lists[i]));
    if (++counts[lists[i]] == 1) mean = points.row(i);
    mean += (points.row(i) - mean) / counts[lists[i]];
  }
  centres_.clear();
  for (const auto& mean : means_.rowwise()) centres_.push_back(key_at(kind_, mean));

  blocks_.clear();
  std::vector<Key> middles;
  for (size_t first = 0; first < centres_.size(); first += kBlockSize) {
    blocks_.emplace_back(centres().subspan(first, kBlockSize));
    middles.push_back(key_at(
        kind_, means_.middleRows<kBlockSize>(static_cast<Eigen::Index>(first)).colwise().mean()));
  }
  middles_.emplace(middles);
}

Partition::Nearest Partition::nearest_to(const KeyView& key) {
  allow_cancel();
  const Query query(key);
  const auto to_middles = middles_->distances(query);
  std::vector<size_t> order(blocks_.size());
  std::iota(order.begin(), order.end(), 0);
  const auto tried = std::span(order).first(std::min(kBlocksTried, order.size()));
  std::ranges::partial_sort(order, order.begin() + std::ssize(tried), {},
                            [&](size_t i) { return to_middles[i]; });

  std::pair<float, size_t> best{HUGE_VALF, 0};
  for (const size_t block : tried) {
    const auto distances = blocks_[block].distances(query);
    const auto nearest = std::ranges::min_element(distances);
    best = std::min(best, {*nearest, block * kBlockSize + (nearest - distances.begin())});
  }
  return {best.first, best.second};
}

}  // namespace fg
