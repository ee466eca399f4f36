#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace fg {

// The lowest scores of a stream, of which most are never taken out. Only the few lowest are kept in
// order, and when it is full the upper half is dropped.
template <class Id>
class Pool {
 public:
  struct Entry {
    float score;
    Id id;
  };

  // It takes only scores below the cut-off.
  Pool(size_t capacity, float cut_off) : capacity_(capacity), limit_(cut_off) {}

  // No lower score has been turned away.
  float limit() const { return limit_; }

  void offer(float score, Id id) {
    if (!(score < limit_)) return;
    if (score < threshold_) {
      lowest_.push_back({score, id});
      std::ranges::push_heap(lowest_, kHigher);
    } else {
      rest_.push_back({score, id});
    }
    keep_within_capacity();
  }

  // Each score whose bit is set, with the ids from `first` on. They must be below the limit.
  void offer_all(std::span<const float> scores, uint32_t mask, Id first) {
    constexpr int kFew = 6;
    if (std::popcount(mask) > kFew) {
      // With no branch, since too many would be guessed wrongly.
      size_t size = rest_.size();
      if (size == 0) rest_.reserve(std::min(capacity_, kMostReserved) + scores.size());
      rest_.resize(size + scores.size());
      Entry* const rest = rest_.data();
      const float threshold = threshold_;
      uint32_t unordered = 0;
      for (uint32_t i = 0; i < scores.size(); ++i) {
        const uint32_t is_taken = mask >> i & static_cast<uint32_t>(scores[i] >= threshold);
        rest[size] = {scores[i], first + i};
        size += is_taken;
        unordered |= is_taken << i;
      }
      rest_.resize(size);
      mask &= ~unordered;
      keep_within_capacity();
    }
    for (; mask != 0; mask &= mask - 1)
      offer(scores[std::countr_zero(mask)], first + std::countr_zero(mask));
  }

  size_t capacity() const { return capacity_; }

  // In no order, and leaves it empty.
  std::vector<Entry> take_all() {
    rest_.insert(rest_.end(), lowest_.begin(), lowest_.end());
    lowest_.clear();
    threshold_ = -HUGE_VALF;
    return std::exchange(rest_, {});
  }

  // Takes over from another pool, which had this limit.
  void merge(std::span<const Entry> entries, float limit) {
    if (limit < limit_) {
      limit_ = limit;
      has_dropped_ = true;
      rest_ = take_all();
      std::erase_if(rest_, [&](const Entry& entry) { return entry.score > limit; });
    }
    for (const auto& [score, id] : entries) offer(score, id);
  }

  bool is_empty() const { return lowest_.empty() && rest_.empty(); }

  // Of all that was offered and not taken, even if it has been dropped. Infinite if there is none.
  float least() {
    if (lowest_.empty()) order_some();
    return !lowest_.empty() ? lowest_.front().score : has_dropped_ ? limit_ : HUGE_VALF;
  }

  // It must not be empty.
  Entry take() {
    least();
    std::ranges::pop_heap(lowest_, kHigher);
    const Entry entry = lowest_.back();
    lowest_.pop_back();
    return entry;
  }

 private:
  static constexpr auto kHigher = [](const Entry& a, const Entry& b) { return a.score > b.score; };
  static constexpr size_t kSamples = 32;
  static constexpr size_t kMostReserved = 1 << 15;

  // The score that about `rank` in kSamples of the rest lie below.
  float quantile(size_t rank) const {
    std::array<float, kSamples> sample{};
    for (size_t i = 0; i < kSamples; ++i) sample[i] = rest_[i * rest_.size() / kSamples].score;
    std::ranges::nth_element(sample, sample.begin() + static_cast<ptrdiff_t>(rank));
    return sample[rank];
  }

  void order_some() {
    if (rest_.empty()) return;
    threshold_ = quantile(rest_.size() < 4 * kSamples ? kSamples - 1 : 2);
    const auto moved = std::partition(rest_.begin(), rest_.end(),
                                      [&](const Entry& entry) { return entry.score > threshold_; });
    lowest_.assign(moved, rest_.end());
    rest_.erase(moved, rest_.end());
    std::ranges::make_heap(lowest_, kHigher);
  }

  void keep_within_capacity() {
    while (lowest_.size() + rest_.size() >= capacity_) drop_upper_half();
  }

  void drop_upper_half() {
    rest_ = take_all();
    has_dropped_ = true;
    limit_ = quantile(kSamples / 2);
    size_t kept = 0;
    size_t ties = 0;
    // With no branch, since half of them would be guessed wrongly.
    for (const Entry entry : rest_) {
      ties += static_cast<size_t>(entry.score == limit_);
      rest_[kept] = entry;
      kept += static_cast<size_t>((entry.score < limit_) |
                                  ((entry.score == limit_) & (ties < capacity_ / 4)));
    }
    if (kept < rest_.size()) return rest_.resize(kept);
    std::erase_if(rest_, [&](const Entry& entry) { return entry.score == limit_; });
  }

  size_t capacity_;
  float limit_;
  bool has_dropped_ = false;
  float threshold_ = -HUGE_VALF;  // between the two parts
  std::vector<Entry> lowest_;     // a heap
  std::vector<Entry> rest_;
};

}  // namespace fg
