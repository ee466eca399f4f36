#pragma once

#include <queue>

#include "search/criteria.h"
#include "search/recall_model.h"

namespace fg {

// One search of a generation, within a fixed memory. A row is scored by its codes, then bounded by
// its key, and then measured in the table, each time only when it might be the next to go out.
class Round {
 public:
  // A row's true distance, or nothing if it is not wanted.
  using Measure = std::function<std::optional<double>(RowId)>;

  struct Limits {
    double missed;  // the share of near rows that may come late; 0 for an exact search
    size_t scores;  // how many rows it keeps by their codes; 0 to go by keys alone
    size_t bounds;  // and by their keys
  };

  Round(const Generation& generation, const Criteria& criteria, const Limits& limits);

  // Nearest first, and NULLs last. Nothing at the end, or once it would need a row that it dropped.
  std::optional<RowId> next(const Measure& measure);
  bool is_finished() const { return is_finished_; }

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
    RecallModel model;
    ListOrder order;
    float ratio;
    size_t opened = 0;
    bool has_looked = false;       // at any row since lists were last opened
    std::vector<float> distances;  // of the last few rows that went out, and of the next
    float farthest = 0;            // the greatest bound that has gone out
  };

  void read_lists(std::span<const uint32_t> lists);
  float least_bound();
  bool open_lists_for(float bound);
  void refine(double most_score);
  void rerank(const Measure& measure);
  RowId give();
  std::optional<RowId> finish();

  const Generation& generation_;
  const Criteria& criteria_;
  double missed_;
  std::optional<Sweep> sweep_;
  std::optional<Guide> guide_;
  Pool<Slot> scores_;
  Pool<uint64_t> bounds_;
  std::priority_queue<Hit> hits_;
  uint64_t nulls_read_ = 0;
  bool is_finished_ = false;
};

// Calls visit(row) for every row that may meet the criteria's conditions, in no order.
void for_each_within(const Generation& generation, const Criteria& criteria,
                     const std::function<void(RowId)>& visit);

}  // namespace fg
