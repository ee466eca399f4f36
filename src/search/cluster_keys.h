#pragma once

#include "search/query.h"
#include "search/tree_key.h"

namespace fg {

// Tree keys for faces and vectors. Boxes do not prune in so many dimensions, so a node's key bounds
// nothing. It is a centre and a spread, which say how likely the node is to hold a neighbour.
struct ClusterKeys {
  static OwnedKeyBytes leaf(const Face& face) { return packed({}, key_of(face)); }
  static OwnedKeyBytes leaf(const VectorView& vector) {
    return packed({}, key_of(vector, kMaxTreeKeyWidth));
  }
  static OwnedKeyBytes merged(std::span<const KeyBytes> keys);
  static float penalty(KeyBytes node, KeyBytes newcomer);
  static KeyKind group_of(KeyBytes key);
  static void locate(KeyBytes key, std::span<float> point);
  static Direction direction(const Points& points) { return principal_direction(points); }

  class Search {
   public:
    Search(Operator op, const Face& probe) : query_(op, probe) {}
    Search(Operator op, const VectorView& probe) : query_(op, probe, kMaxTreeKeyWidth) {}

    // Whether it is the key of a value that cannot be compared with the probe.
    bool is_foreign(KeyBytes key) const;

    float bound(KeyBytes key) const;
    float priority(KeyBytes key, double recall) const;

   private:
    Query query_;
  };

 private:
  static OwnedKeyBytes packed(const TreeKeyHead& head, const KeyView& key);
};

}  // namespace fg
