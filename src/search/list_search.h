#pragma once

#include "search/row_source.h"

namespace fg {

// Approximate search: reads the lists from the nearest centre outwards, until the best rows so far
// were nearly all found long ago. Where the source can estimate, it only glances at the lists, and
// reads their pages from the most promising on, by the same rule.
class ListSearch {
 public:
  // The rule wants at least this many rows to judge by.
  static constexpr double kFirstLeaders = 40;

  // Keeps the best `capacity` of the rows that it reads.
  ListSearch(RowSource& source, double recall, size_t capacity);

  // Reads on until it has the best `count` rows, at the recall asked for.
  Shortlist& find(size_t count);

  Shortlist& seen() { return seen_; }

 private:
  struct Glimpse {
    float estimate;
    uint32_t depth;
    uint32_t page;

    auto operator<=>(const Glimpse&) const = default;
  };

  void open_more_lists();
  void read_promising_pages();
  void take(const RowSource::Batch& batch, uint32_t depth);
  bool has_opened_enough();
  bool has_read_enough();
  size_t rank_of(float estimate) const;
  double allowed_lateness(double factor) const;

  RowSource& source_;
  double recall_;
  Shortlist seen_;
  Shortlist leaders_{0};  // the rows whose recall is being watched
  size_t lists_opened_ = 0;
  uint32_t pages_opened_ = 0;

  std::vector<float> estimates_;       // of each page, by its depth
  std::vector<float> read_estimates_;  // sorted
  std::vector<Glimpse> unread_;        // a heap
};

}  // namespace fg
