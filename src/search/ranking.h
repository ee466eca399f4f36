#pragma once

#include <functional>
#include <optional>
#include <unordered_set>

#include "search/shortlist.h"

namespace fg {

// An index's rows, with their bounds for one query. A row that the query can see must come with the
// same bound each time that it is read.
class RowSource {
 public:
  class Batch {
   public:
    // NaN for a row that is left out, and infinity for a NULL distance.
    std::span<const float> bounds;

    template <class Take>
    void for_each_up_to(float limit, Take take) const {
      for (size_t slot = 0; slot < bounds.size(); ++slot) {
        if (!(bounds[slot] <= limit)) continue;
        if (const auto found = row(slot)) take(Candidate{bounds[slot], 0, *found});
      }
    }

   protected:
    ~Batch() = default;

    // Nothing for a free slot.
    virtual std::optional<uint64_t> row(size_t slot) const = 0;
  };
  using Visit = std::function<void(const Batch&)>;

  virtual ~RowSource() = default;

  virtual void read_all(const Visit& visit) = 0;

  // The rows that are in no list.
  virtual void read_loose(const Visit& visit) = 0;

  // 0 if the lists are of no use to this query.
  virtual size_t lists() = 0;

  // Rank 0 has the nearest centre.
  virtual void read_list(size_t rank, const Visit& visit) = 0;
};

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
  void start_lists(size_t capacity);
  bool is_settled();
  void enqueue(std::span<const Candidate> candidates);
  void enqueue_leap();

  RowSource& source_;
  Options options_;
  size_t largest_shortlist_;

  Shortlist shortlist_{0};
  std::vector<Candidate> queue_;  // a heap of the shortlist's rows that are still to come

  bool is_exact_;

  // Of an approximate search.
  Shortlist leaders_{0};  // the rows whose recall is being watched
  size_t lists_read_ = 0;
  size_t rows_read_ = 0;
  std::unordered_set<uint64_t> given_;
};

}  // namespace fg
