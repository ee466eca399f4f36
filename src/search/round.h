#pragma once

#include <queue>

#include "search/criteria.h"
#include "search/recall_model.h"
#include "search/score_margin.h"
#include "search/tally.h"

namespace fg {

// One search of a generation, within a fixed memory. A row is scored by its codes, then bounded by
// its key, and then measured in the table, each time only when it might be the next to go out.
class Round {
 public:
  // A row's true distance, or nothing if it is not wanted.
  using Measure = std::function<std::optional<double>(RowId)>;
  using SweepAll = std::function<void(Tally&)>;

  Round(const Generation& generation, const Criteria& criteria, const Limits& limits,
        const SweepAll& sweep_all);

  // Nearest first, and NULLs last. Nothing at the end, or once it would need a row that it dropped.
  std::optional<RowId> next(const Measure& measure);
  bool is_finished() const { return is_finished_; }
  const Tally& tally() const { return tally_; }

 private:
  // A slot, or a loose row with this bit set.
  static constexpr uint64_t kLoose = uint64_t{1} << 63;

  struct Hit {
    double distance;
    float bound;
    RowId row;

    bool operator<(const Hit& other) const { return distance > other.distance; }
  };

  // What an approximate search goes by.
  struct Guide {
    Guide(RecallModel model, ListOrder order) : model(model), order(std::move(order)) {}

    // Of a row that may be as near as one with this bound, or as any that has gone out.
    float most_score(float bound) const {
      bound = std::max(bound, farthest);
      return margin ? margin->most_score(bound) : bound;
    }

    RecallModel model;
    ListOrder order;
    std::optional<ScoreMargin> margin;
    size_t opened = RecallModel::kFirstLists;
    float checked = -HUGE_VALF;    // a bound for which the open lists are enough
    bool has_looked = false;       // at any row since lists were last opened
    std::vector<float> distances;  // of the last few rows that went out, and of the next
    float farthest = -HUGE_VALF;   // the greatest bound that has gone out
    size_t measured = 0;
    double least_gap = HUGE_VAL;  // between a measured row's bound and its distance
  };

  void read_lists(std::span<const uint32_t> lists);
  void read_outliers();
  float least_bound();
  double likely_gap() const;
  bool open_lists_for(float bound);
  void refine(double most_score);
  void rerank(const Measure& measure);
  RowId give();
  std::optional<RowId> finish();

  const Generation& generation_;
  const Criteria& criteria_;
  Tally tally_;
  std::optional<Guide> guide_;
  Pool<Slot>& scores_ = tally_.pool;
  Pool<uint64_t> bounds_;
  std::priority_queue<Hit> hits_;
  uint64_t nulls_read_ = 0;
  bool is_finished_ = false;
};

// Calls visit(row) for every row that may meet the criteria's conditions, in no order.
void for_each_within(const Generation& generation, const Criteria& criteria,
                     const std::function<void(RowId)>& visit);

}  // namespace fg
