#pragma once

#include <optional>
#include <random>

namespace fg {

// Says where in a sample each item of a stream goes, so that all are equally likely to stay there.
class Reservoir {
 public:
  // size() - 1 if the sample grows, which it does until `has_room` is first false. Nothing if the
  // item is passed over.
  std::optional<size_t> place_for_next(bool has_room) {
    if (++seen_ == size_ + 1 && size_ < kLargest && has_room) return size_++;
    const size_t drawn = random_() % seen_;
    return drawn < size_ ? std::optional(drawn) : std::nullopt;
  }

  size_t seen() const { return seen_; }
  size_t size() const { return size_; }

 private:
  static constexpr size_t kLargest = 1 << 17;

  std::mt19937_64 random_;
  size_t seen_ = 0;
  size_t size_ = 0;
};

}  // namespace fg
