#include "search/partition.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/cancel.h"

namespace fg {
namespace {

constexpr uint32_t kGroupSize = Panel::kCentres;
constexpr size_t kGroupsTried = 6;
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

}  // namespace

size_t Partition::lists_for(double rows, size_t most) {
  // Shorter lists would leave too much of their last block empty.
  constexpr double kLeastRowsInList = 100;
  const auto wanted = static_cast<size_t>(std::min(5 * std::sqrt(rows), rows / kLeastRowsInList));
  const size_t lists = std::min({wanted, most, kMostLists});
  return lists < kGroupSize ? 0 : std::bit_floor(lists);
}

size_t Partition::bytes_per_list(KeyKind kind) {
  return (kFirstSamplesPerList + 2) * sizeof(float) * kind.width;
}

Partition::Partition(std::span<const Key> sample, size_t lists)
    : kind_(sample[0].kind), centres_(lists, kind_.width) {
  const auto few =
      sample.first(std::min(sample.size(), std::max<size_t>(kFirstSamplesPerList * lists, 512)));
  std::vector<uint32_t> cells(few.size());
  {
    const Points points = points_of(few);
    mean_ = points.colwise().mean();
    std::vector<int> rows(few.size());
    std::ranges::iota(rows, 0);
    halve_into(points, rows, 0, lists, cells);
  }
  move_centres(few, cells);
  for (int iteration = 0; iteration < kIterations; ++iteration)
    move_centres(sample, lists_of(sample));
}

Partition::Partition(std::span<const Key> centres, const Key& mean)
    : kind_(mean.kind), mean_(points_of({&mean, 1})), centres_(centred(centres)) {
  make_panels();
}

std::vector<Key> Partition::centres() const {
  std::vector<Key> keys;
  for (const auto& centre : centres_.rowwise()) keys.push_back(key_at(kind_, centre + mean_));
  return keys;
}

Key Partition::mean() const { return key_at(kind_, mean_); }

Points Partition::centred(std::span<const Key> keys) const {
  Points points = points_of(keys);
  points.rowwise() -= mean_;
  return points;
}

// A centre that has lost all its points stays where it was.
void Partition::move_centres(std::span<const Key> keys, std::span<const uint32_t> lists) {
  std::vector<float> counts(centres_.rows());
  for (size_t i = 0; i < keys.size(); ++i) {
    const Points point = centred(keys.subspan(i, 1));
    auto centre = centres_.row(lists[i]);
    if (++counts[lists[i]] == 1) centre = point;
    centre += (point - centre) / counts[lists[i]];
  }
  make_panels();
}

void Partition::make_panels() {
  Points middles(centres_.rows() / kGroupSize, kind_.width);
  for (Eigen::Index group = 0; group < middles.rows(); ++group)
    middles.row(group) = centres_.middleRows<kGroupSize>(group * kGroupSize).colwise().mean();
  groups_ = Panel::split(centres_);
  middles_ = Panel::split(middles);
}

// For each group, the points that try it.
std::vector<std::vector<uint32_t>> Partition::visitors(const Points& points) const {
  std::vector<uint32_t> all(points.rows());
  std::ranges::iota(all, 0);
  std::vector<std::vector<Panel::Scores>> to_middles;
  for (const Panel& panel : middles_) to_middles.push_back(panel.scores(points, all));
  std::vector<std::vector<uint32_t>> visitors(groups_.size());
  Eigen::ArrayXf own(middles_.size() * kGroupSize);
  for (const uint32_t point : all) {
    for (size_t i = 0; i < middles_.size(); ++i)
      own.segment<kGroupSize>(static_cast<Eigen::Index>(i) * kGroupSize) = to_middles[i][point];
    for (size_t tried = 0; tried < std::min(kGroupsTried, groups_.size()); ++tried) {
      const uint32_t group = Panel::name_in(own.minCoeff());
      visitors[group].push_back(point);
      own[group] = HUGE_VALF;
    }
  }
  return visitors;
}

std::vector<uint32_t> Partition::lists_of(std::span<const Key> keys) const {
  std::vector<uint32_t> lists;
  for (size_t first = 0; first < keys.size(); first += kBatch) {
    allow_cancel();
    const Points points = centred(keys.subspan(first, std::min(kBatch, keys.size() - first)));
    std::vector<std::pair<float, uint32_t>> best(points.rows(), {HUGE_VALF, 0});
    for (uint32_t group = 0; const std::vector<uint32_t>& own : visitors(points)) {
      for (size_t i = 0; const Panel::Scores& scores : groups_[group].scores(points, own)) {
        const float least = scores.minCoeff();
        best[own[i]] = std::min(best[own[i]],
                                {least, group * kGroupSize + Panel::name_in(least) % kGroupSize});
        ++i;
      }
      ++group;
    }
    for (const auto& [score, list] : best) lists.push_back(list);
  }
  return lists;
}

}  // namespace fg
