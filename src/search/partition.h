#pragma once

#include <span>
#include <vector>

#include "search/key.h"
#include "search/split.h"

namespace fg {

// Centres, found by k-means, that share keys of one kind out among lists.
class Partition {
 public:
  // How many lists suit this many rows: a power of two, or 0 if a scan of them all is as quick.
  static size_t lists_for(double rows, size_t most);

  // What finding so many lists takes, beside the sample.
  static size_t bytes_per_list(KeyKind kind);

  // The sample must be in no order, with bounded keys of one kind, and several for each list.
  Partition(std::span<const Key> sample, size_t lists);

  Key centre(size_t list) const;
  Key mean() const;

  // Nearly always the nearest centre of all. Many keys at once are much quicker.
  std::vector<uint32_t> lists_of(std::span<const Key> keys) const;
  size_t batch_size() const { return batch_size_; }

 private:
  Points points_of(std::span<const Key> keys) const;
  void move_centres(std::span<const Key> keys, std::span<const uint32_t> lists);

  KeyKind kind_;
  size_t batch_size_;
  Direction mean_;
  Points centres_;  // from the mean, as are the rest

  // Neighbouring centres share a group, so a key need only try the groups whose middles are near.
  Points middles_;
};

}  // namespace fg
