#pragma once

#include "search/query.h"
#include "search/tree_key.h"

namespace fg {

// Tree keys for faces and vectors. Boxes do not prune in so many dimensions, so a node's key bounds
// nothing. It is a centre and a spread, which say how likely the node is to hold a neighbour.
struct ClusterKeys {
  template <class Value>
  static OwnedKeyBytes leaf(const Value& value) {
    return packed({}, key_of(value));
  }
  static OwnedKeyBytes merged(std::span<const KeyBytes> keys);
  static float penalty(KeyBytes node, KeyBytes newcomer);
  static KeyKind group_of(KeyBytes key);
  static void locate(KeyBytes key, std::span<float> point);
  static Direction direction(const Points& points) { return principal_direction(points); }

  class Search {
   public:
    template <class Value>
    Search(Operator op, const Value& probe) : query_(op, probe) {}

    float bound(KeyBytes key) const;
    float priority(KeyBytes key, double recall) const;

   private:
    Query query_;
  };

 private:
  static OwnedKeyBytes packed(const TreeKeyHead& head, const KeyView& key);
};

}  // namespace fg
