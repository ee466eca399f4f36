#pragma once

#include <unordered_set>

#include "search/round.h"

namespace fg {

// The table that an index serves, as one scan sees it.
class RankedTable {
 public:
  // The current one. It lasts until the next call.
  virtual const Generation& open() = 0;

  // Scores all lists. A host may share that work with other processes, or with other probes.
  virtual void sweep_all(Tally& tally, const Limits& limits) = 0;

  // Nothing if the scan cannot see the row.
  virtual std::optional<double> distance_of(RowId row) = 0;

  // Reads the whole table, and returns its wanted rows' ids, sorted by distance.
  virtual Sorter& sorted_rows() = 0;

 protected:
  ~RankedTable() = default;
};

// Hands out every row that may be wanted, once, nearest first. It begins with a round that suits a
// few rows, goes on to wider ones, and sorts the table if so many are taken that this is quicker.
class Ranking {
 public:
  struct Options {
    double recall;
    size_t memory;  // in bytes

    // So many rows can be measured one by one in a fraction of the time that the table takes to
    // sort.
    std::function<size_t()> table_cost;
  };

  Ranking(RankedTable& table, Criteria criteria, Options options);

  std::optional<RowId> next();

 private:
  std::optional<RowId> next_by_rounds();
  bool has_measured_enough() const;
  void widen();

  RankedTable& table_;
  Criteria criteria_;
  Options options_;
  const Generation* generation_ = nullptr;
  Limits limits_;
  std::optional<Round> round_;
  size_t measured_ = 0;
  Sorter* sorted_ = nullptr;
  std::unordered_set<RowId> given_;
};

}  // namespace fg
