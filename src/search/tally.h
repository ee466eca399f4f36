#pragma once

#include "search/scorers.h"
#include "search/sweep.h"

namespace fg {

// What a search may miss, and what it may keep.
struct Limits {
  // With room for their vectors to grow, they take about the memory between them.
  static constexpr size_t kBytesPerScore = 32;
  static constexpr size_t kBytesPerBound = 128;

  double missed;        // the share of near rows that may come late; 0 for an exact search
  size_t memory;        // in bytes
  size_t widening = 1;  // it keeps so many times the rows that a first try does
  bool by_keys = false;

  size_t most_scores() const { return memory / kBytesPerScore; }
  size_t bounds() const { return std::min(16384 * widening, memory / kBytesPerBound); }
};

// One probe's scorer, and the lowest scores that it has given. The criteria must outlive it.
struct Tally {
  Tally(const Generation& generation, const Criteria& criteria, const Limits& limits);

  bool has_codes() const { return scorer->stream() != Stream::keys; }

  // All of them, with the nearest first if that pays: the pool's limit then falls at once.
  std::vector<uint32_t> order_of_lists() const;

  // NOLINTNEXTLINE(google-explicit-constructor): as a string converts to its view
  operator Sweep::Target() { return {*scorer, pool}; }

  const Generation& generation;
  const Criteria& criteria;
  Aim aim;
  std::unique_ptr<Scorer> scorer;
  Pool<Slot> pool;
};

}  // namespace fg
