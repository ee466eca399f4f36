#pragma once

#include <unordered_set>

#include "search/list_search.h"

namespace fg {

// Hands out every row of a source once. At recall 1 they come in the order of their bounds. Below
// it, they come from the nearest lists, of which more are read as more rows are taken.
class Ranking {
 public:
  struct Options {
    double recall;
    float leap;     // by what factor a near row's distance is taken to exceed its bound
    size_t memory;  // in bytes; a source that needs more is read in several passes
  };

  Ranking(RowSource& source, const Options& options);

  std::optional<Candidate> next();

 private:
  bool refill();
  void read_all_again();
  bool read_more_lists();
  void enqueue(std::span<const Candidate> candidates);
  void enqueue_leap(const Candidate& last_leader);

  RowSource& source_;
  Options options_;
  size_t largest_shortlist_;
  bool is_exact_;
  std::vector<Candidate> queue_;  // a heap of the rows that come next

  std::optional<Shortlist> last_pass_;

  std::optional<ListSearch> lists_;
  size_t leaders_ = 0;
  std::unordered_set<uint64_t> given_;
};

}  // namespace fg
