#pragma once

#include <span>
#include <vector>

#include "search/key.h"
#include "search/panel.h"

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

  Partition(std::span<const Key> centres, const Key& mean);

  std::vector<Key> centres() const;
  Key mean() const;

  // Nearly always the nearest centre of all. Many keys at once are much quicker.
  std::vector<uint32_t> lists_of(std::span<const Key> keys) const;
  static constexpr size_t kBatch = 512;

 private:
  Points centred(std::span<const Key> keys) const;
  void make_panels();
  std::vector<std::vector<uint32_t>> visitors(const Points& points) const;
  void move_centres(std::span<const Key> keys, std::span<const uint32_t> lists);

  KeyKind kind_;
  Direction mean_;
  Points centres_;  // from the mean, as are the rest

  // Neighbouring centres share a group, so a key need only try the groups whose middles are near.
  std::vector<Panel> groups_;
  std::vector<Panel> middles_;
};

}  // namespace fg
