#include "search/partition.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/cancel.h"

namespace fg {
namespace {

constexpr Eigen::Index kGroupSize = 32;
constexpr Eigen::Index kGroupsTried = 6;
constexpr size_t kFirstSamplesPerList = 4;
constexpr size_t kMostLists = 16384;
constexpr int kIterations = 4;

// Gives each row the number of its cell after halving until there are `cells`.
void halve_into(const Points& points, std::span<int> rows, size_t first, size_t cells,
                std::span<uint32_t> lists) {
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

// The greater, the nearer: p·c − ‖c‖²/2.
Points nearness(const Points& points, const RowsRef<float>& centres) {
  Points products =
      (centres.rowwise().squaredNorm().transpose() / -2).eval().replicate(points.rows(), 1);
  add_dot_products(points, centres, products);
  return products;
}

}  // namespace

size_t Partition::lists_for(double rows, size_t most) {
  // Shorter lists would leave too much of their last block empty.
  constexpr double kLeastRowsInList = 100;
  const auto wanted = static_cast<size_t>(std::min(5 * std::sqrt(rows), rows / kLeastRowsInList));
  const size_t lists = std::min({wanted, most, kMostLists});
  return lists < kGroupSize ? 0 : std::bit_floor(lists);
}

size_t Partition::bytes_per_list(KeyKind kind) {
  return (kFirstSamplesPerList + 1) * sizeof(float) * kind.width;
}

Partition::Partition(std::span<const Key> sample, size_t lists)
    : kind_(sample[0].kind),
      batch_size_(std::clamp<size_t>(lists / 2, 128, 2048)),
      mean_(Direction::Zero(kind_.width)),
      centres_(lists, kind_.width),
      middles_(lists / kGroupSize, kind_.width) {
  const auto few =
      sample.first(std::min(sample.size(), std::max<size_t>(kFirstSamplesPerList * lists, 512)));
  std::vector<uint32_t> cells(few.size());
  {
    const Points points = points_of(few);
    mean_ = points.colwise().mean();
    std::vector<int> rows(few.size());
    std::iota(rows.begin(), rows.end(), 0);
    halve_into(points, rows, 0, lists, cells);
  }
  move_centres(few, cells);
  for (int iteration = 0; iteration < kIterations; ++iteration)
    move_centres(sample, lists_of(sample));
}

Key Partition::centre(size_t list) const {
  return key_at(kind_, centres_.row(static_cast<Eigen::Index>(list)) + mean_);
}

Key Partition::mean() const { return key_at(kind_, mean_); }

Points Partition::points_of(std::span<const Key> keys) const {
  Points points(keys.size(), kind_.width);
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    KeyView(keys[i]).decode({points.row(i).data(), kind_.width});
    points.row(i) -= mean_;
  }
  return points;
}

// A centre that has lost all its points stays where it was.
void Partition::move_centres(std::span<const Key> keys, std::span<const uint32_t> lists) {
  std::vector<float> counts(centres_.rows());
  for (size_t i = 0; i < keys.size(); ++i) {
    const Points point = points_of(keys.subspan(i, 1));
    auto centre = centres_.row(lists[i]);
    if (++counts[lists[i]] == 1) centre = point;
    centre += (point - centre) / counts[lists[i]];
  }
  for (Eigen::Index group = 0; group < middles_.rows(); ++group)
    middles_.row(group) = centres_.middleRows<kGroupSize>(group * kGroupSize).colwise().mean();
}

std::vector<uint32_t> Partition::lists_of(std::span<const Key> keys) const {
  std::vector<uint32_t> lists(keys.size());
  for (size_t first = 0; first < keys.size(); first += batch_size_) {
    const Points points =
        points_of(keys.subspan(first, std::min(batch_size_, keys.size() - first)));
    Points to_middles = nearness(points, middles_);
    std::vector<std::vector<Eigen::Index>> visitors(middles_.rows());
    for (Eigen::Index i = 0; i < points.rows(); ++i) {
      auto own = to_middles.row(i);
      for (Eigen::Index tried = 0; tried < std::min(kGroupsTried, own.size()); ++tried) {
        const auto group = std::find(own.begin(), own.end(), own.maxCoeff()) - own.begin();
        visitors[group].push_back(i);
        own[group] = -HUGE_VALF;
      }
    }
    std::vector<float> best(points.rows(), -HUGE_VALF);
    for (Eigen::Index group = 0; group < middles_.rows(); ++group) {
      const Points to_centres = nearness(points(visitors[group], Eigen::all),
                                         centres_.middleRows(group * kGroupSize, kGroupSize));
      for (Eigen::Index row = 0; const Eigen::Index i : visitors[group]) {
        const auto own = to_centres.row(row++);
        if (own.maxCoeff() <= best[i]) continue;
        best[i] = own.maxCoeff();
        lists[first + i] =
            group * kGroupSize + (std::find(own.begin(), own.end(), best[i]) - own.begin());
      }
    }
  }
  return lists;
}

}  // namespace fg
