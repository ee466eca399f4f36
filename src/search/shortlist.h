#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace fg {

struct Candidate {
  float bound;
  uint32_t depth;  // which of the lists' pages that a search has opened holds it, from 1
  uint64_t row;

  // No two rows tie, so that one pass can go on from where another stopped.
  bool operator<(const Candidate& other) const {
    return std::tie(bound, row) < std::tie(other.bound, other.row);
  }
};

// The best few of a stream of candidates.
class Shortlist {
 public:
  explicit Shortlist(size_t capacity) : capacity_(capacity) {}

  size_t capacity() const { return capacity_; }

  // Whatever is above this has been, or will be, turned away. Infinite until something has.
  const Candidate& limit() const { return limit_; }
  bool holds_everything() const { return limit_.row == kNoLimit.row; }

  void offer(const Candidate& candidate) {
    if (limit_ < candidate) return;
    kept_.push_back(candidate);
    // Trimming in batches costs a constant for each candidate, where a heap costs a logarithm.
    if (kept_.size() == 2 * capacity_) best();
  }

  // In no order.
  std::span<Candidate> best() {
    if (kept_.size() > capacity_) {
      const auto last = kept_.begin() + static_cast<ptrdiff_t>(capacity_) - 1;
      std::nth_element(kept_.begin(), last, kept_.end());
      kept_.resize(capacity_);
      limit_ = kept_.back();
    }
    return kept_;
  }

 private:
  static constexpr Candidate kNoLimit{HUGE_VALF, 0, UINT64_MAX};

  size_t capacity_;
  std::vector<Candidate> kept_;
  Candidate limit_ = kNoLimit;
};

}  // namespace fg
