#pragma once

// What a search tree asks of its keys, which it holds as bytes. ClusterKeys and BoxKeys each have:
//
//   leaf(value)               the key of one value
//   merged(keys)              the key of a node that holds these
//   penalty(node, newcomer)   how badly a key would fit under a node
//   group_of(key)             keys of different groups are kept apart; width 0 means no position
//   locate(key, point)        its position, of the group's width
//   direction(points)         where to cut
//   Search(op, probe)         bound(key), and priority(key, recall) for an approximate search

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "search/key.h"
#include "search/split.h"

namespace fg {

// Aligned for floats.
using KeyBytes = std::span<const uint8_t>;
using OwnedKeyBytes = std::vector<uint8_t>;

// Every tree key starts with this.
struct TreeKeyHead {
  static constexpr uint8_t kFormat = 1;

  uint8_t format = kFormat;
  uint8_t height = 0;  // 0 for one value
  uint16_t unused = 0;
  uint32_t place = 0;  // remembered by a sorted build, and meaningless afterwards
};

template <class T>
const T& part_of(KeyBytes key, size_t offset = 0) {
  return *reinterpret_cast<const T*>(key.data() + offset);
}

template <class T>
void append(OwnedKeyBytes& key, const T* parts, size_t count = 1) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(parts);
  key.insert(key.end(), bytes, bytes + count * sizeof(T));
}

inline uint8_t height_above(std::span<const KeyBytes> keys) {
  uint8_t height = 0;
  for (const KeyBytes key : keys) height = std::max(height, part_of<TreeKeyHead>(key).height);
  return height + 1;
}

// The keys must be of one group.
template <class Keys>
Points positions(std::span<const KeyBytes> keys) {
  Points points(keys.size(), Keys::group_of(keys[0]).width);
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    Keys::locate(keys[i], {points.row(i).data(), static_cast<size_t>(points.cols())});
  }
  return points;
}

// The first `count` keys of `order` go to one page, and the rest to another.
struct PageSplit {
  std::vector<int> order;
  size_t count;
};

template <class Keys>
PageSplit split_page(std::span<const KeyBytes> keys) {
  PageSplit split{std::vector<int>(keys.size()), keys.size() / 2};
  std::ranges::iota(split.order, 0);
  const auto group = [&](int i) { return Keys::group_of(keys[i]); };
  std::ranges::sort(split.order, {}, group);
  const KeyKind middle = group(split.order[split.count]);
  const auto first = std::ranges::lower_bound(split.order, middle, {}, group);
  const auto end = std::ranges::upper_bound(split.order, middle, {}, group);
  if (first != split.order.begin() || end != split.order.end()) {
    split.count = (first != split.order.begin() ? first : end) - split.order.begin();
  } else if (group(0).width > 0) {
    halve(positions<Keys>(keys), split.order, Keys::direction);
  }
  return split;
}

}  // namespace fg
