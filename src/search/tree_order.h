#pragma once

#include <map>

#include "search/reservoir.h"
#include "search/tree_key.h"

namespace fg {

// The order in which a sorted build lays keys out. It is learnt from the keys that were seen before
// the first comparison, and never changes after it.
template <class Keys>
class TreeOrder {
 public:
  explicit TreeOrder(double memory) : memory_left_(memory) {}

  void see(KeyBytes key) {
    const KeyKind group = Keys::group_of(key);
    if (is_learnt_ || group.width == 0) return;
    Sample& sample = samples_[group];
    const double cost = 2.0 * sizeof(float) * group.width;  // the point, and its share of the tree
    const auto slot = sample.reservoir.place_for_next(memory_left_ >= cost);
    if (!slot) return;
    if (*slot * group.width == sample.numbers.size()) {
      memory_left_ -= cost;
      sample.numbers.resize(sample.numbers.size() + group.width);
    }
    Keys::locate(key, std::span(sample.numbers).subspan(*slot * group.width, group.width));
  }

  // Writes each key's place into it, which spares twenty more walks down the tree.
  std::strong_ordering compare(std::span<uint8_t> a, std::span<uint8_t> b) {
    if (!is_learnt_) learn();
    if (const auto groups = Keys::group_of(a) <=> Keys::group_of(b); std::is_neq(groups))
      return groups;
    return place_of(a) <=> place_of(b);
  }

 private:
  struct Sample {
    Reservoir reservoir;
    std::vector<float> numbers;
  };

  void learn() {
    for (const auto& [group, sample] : std::exchange(samples_, {})) {
      const Eigen::Map<const Points> points(sample.numbers.data(),
                                            sample.numbers.size() / group.width, group.width);
      trees_.emplace(group, SplitTree(points, Keys::direction));
    }
    is_learnt_ = true;
  }

  uint32_t place_of(std::span<uint8_t> key) {
    uint32_t& place = reinterpret_cast<TreeKeyHead*>(key.data())->place;
    if (place != 0) return place;
    const auto found = trees_.find(Keys::group_of(key));
    if (found == trees_.end()) return 0;
    point_.resize(found->first.width);
    Keys::locate(key, point_);
    return place = found->second.place_of(point_);
  }

  double memory_left_;
  bool is_learnt_ = false;
  std::map<KeyKind, Sample> samples_;
  std::map<KeyKind, SplitTree> trees_;
  std::vector<float> point_;
};

}  // namespace fg
