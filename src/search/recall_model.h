#pragma once

// What an index has measured on its own rows, for one operator: in which lists a probe's neighbours
// lie, and how far from their keys' bounds their codes score.

#include "search/scorers.h"
#include "search/sweep.h"

namespace fg {

// The lists, from the one whose centre is nearest to a probe.
class ListOrder {
 public:
  // It changes the scorer's aim.
  ListOrder(const Generation& generation, Scorer& scorer, const Query& query);

  // Against that of one of the nearer centres, which tells how crowded it is around the probe.
  // Never negative, and infinite if it tells nothing.
  float relative(float distance) const;

  std::span<const uint32_t> first(size_t count);

 private:
  Pool<Slot> unranked_;
  std::vector<uint32_t> ranked_;
  float scale_ = 0;
  bool is_product_;
};

class RecallModel {
 public:
  // Every search reads at least so many lists.
  static constexpr size_t kFirstLists = 8;

  // Tries some of the rows as probes, and stores a model for each operator.
  static void measure(const Generation& generation);

  RecallModel(const Generation& generation, Operator op);

  // How many lists to read, to miss no more than a share of the rows at these distances. Those are
  // ListOrder's relative ones.
  size_t lists_for(std::span<const float> distances, double missed) const;

  // For a probe like those that were tried.
  size_t usual_lists(double missed) const { return lists_for({&table_.usual_distance, 1}, missed); }

  // No more than this share of near rows have codes that score further above their keys' bounds.
  float excess(double missed) const;

 private:
  const RecallTable& table_;
  size_t lists_;
};

}  // namespace fg
