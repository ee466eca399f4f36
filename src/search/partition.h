#pragma once

#include <optional>
#include <span>
#include <vector>

#include "search/query.h"
#include "search/split.h"

namespace fg {

// Centres, found by k-means, that share keys of one kind out among lists.
class Partition {
 public:
  // How many lists suit this many rows: a power of two, or 0 if a scan of them all is as quick.
  static size_t lists_for(double rows, size_t most);

  // The sample's keys must be bounded and of one kind, and at least as many as the lists.
  Partition(std::span<const Key> sample, size_t lists);

  std::span<const Key> centres() const { return centres_; }

  struct Nearest {
    float distance;
    size_t list;
  };
  // Nearly always the nearest centre of all.
  Nearest nearest_to(const KeyView& key);

 private:
  // Keys in columns, in memory of their own.
  class Block {
   public:
    explicit Block(std::span<const Key> keys);
    std::span<const float> distances(const Query& query);

   private:
    std::vector<std::byte> memory_;
    std::vector<float> distances_;
    KeyKind kind_;
    size_t count_;
  };

  void move_centres(const Points& points, std::span<const size_t> lists);

  KeyKind kind_;
  Points means_;
  std::vector<Key> centres_;

  // Neighbouring centres share a block, so a key need only try the blocks whose middles are near.
  std::vector<Block> blocks_;
  std::optional<Block> middles_;
};

}  // namespace fg
