#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "search/key.h"
#include "search/operator.h"

namespace fg {

// What a bound needs to know about one of a probe's landmarks, all whitened but the variances.
template <class T>
struct ProbeLandmark {
  BasicGaussian<T> tangent;
  std::array<T, 6> covariance;
  T l21, l31, l32;
  std::array<T, 3> inverse_pivot;
  T sharpness;                // the most that its metric stretches a length
  std::array<T, 4> variance;  // along each channel, and along grey
};

struct FaceProbe {
  // A direction of the channels' space, whitened: its unit vector and its squared length.
  struct Direction {
    std::array<float, 3> unit;
    float variance;
  };

  ProbeLandmark<std::array<float, kLandmarks>> landmarks;
  std::array<Direction, 4> directions;
};

// A probe and an operator, ready to bound distances from below.
class Query {
 public:
  Query(Operator op, const Face& probe);
  Query(Operator op, const VectorView& probe, size_t most_width = kMaxKeyWidth);

  // A row as a probe, as nearly as its key tells. Its results are no bounds.
  Query(Operator op, const KeyView& key);

  // It measures Euclidean distances in the space in which keys are clustered.
  explicit Query(const KeyView& key);

  // The least for a key of another kind: only the executor knows if that row is live, and so an
  // error.
  float bound(const KeyView& key) const;

  // An inner product is negated, so that smaller is nearer, and alone may be below zero.
  bool is_product() const { return op_ == Operator::inner_product; }
  float least() const { return is_product() ? -HUGE_VALF : 0; }

  bool can_bound(KeyKind kind) const { return point_.is_bounded && kind == point_.kind; }

  // Whether it is g or h.
  bool is_geodesic() const { return face_ && op_ <= Operator::h; }

  // The rest is for the kernels.
  Operator op() const { return op_; }
  const KeyPoint& point() const { return point_; }
  const FaceProbe* face() const { return face_ ? &*face_ : nullptr; }

  // The point, scaled to unit length if the operator does that.
  std::span<const float> target() const { return target_; }
  float target_error() const { return target_error_; }
  bool is_angular() const {
    return op_ == Operator::cosine || op_ == Operator::fuzzy || is_product();
  }
  size_t dimensions() const { return dimensions_; }

  // The cosine distance's own rounding, which does not shrink with it. pgvector may sum in one
  // float.
  float cosine_margin() const { return (static_cast<float>(dimensions_) / 2 + 8) * 0x1p-22F; }
  float norm() const { return norm_; }

 private:
  Query(Operator op, KeyPoint point, size_t dimensions);

  Operator op_;
  KeyPoint point_;
  size_t dimensions_;
  std::vector<float> target_;
  float target_error_ = 0;
  float norm_ = 0;
  std::optional<FaceProbe> face_;
};

}  // namespace fg
