#pragma once

#include <array>

#include "gaussian/gaussian.h"
#include "search/operator.h"
#include "search/tree_key.h"

namespace fg {

// Tree keys for single Gaussians, which have few enough dimensions for boxes to prune.
struct BoxKeys {
  // Along three orthonormal axes, the first of them grey: the mean, the logarithms of the
  // covariance's pivots, and the standard deviations.
  static constexpr size_t kWidth = 9;
  using Corner = std::array<float, kWidth>;
  struct Box {
    Corner low, high;
  };

  static OwnedKeyBytes leaf(const Gaussian& value);
  static OwnedKeyBytes merged(std::span<const KeyBytes> keys);
  static float penalty(KeyBytes node, KeyBytes newcomer);
  static KeyKind group_of(KeyBytes key);
  static void locate(KeyBytes key, std::span<float> point);
  static Direction direction(const Points& points);

  class Search {
   public:
    Search(Operator op, const Gaussian& probe);

    static bool is_foreign(KeyBytes /*key*/) { return false; }
    float bound(KeyBytes key) const;
    float priority(KeyBytes key, double /*recall*/) const { return bound(key); }

   private:
    double least_mahalanobis(const Vector3& low, const Vector3& high) const;

    Operator op_;
    Box box_;
    std::array<Vector3, 3> precision_{};
  };
};

}  // namespace fg
