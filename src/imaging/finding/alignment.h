#pragma once

#include "imaging/finding/shape_cascade.h"

namespace fg {

// The outer and inner corner of the right eye as seen in the picture, those of the left eye, and
// the base of the nose.
using FivePoints = std::array<Position, 5>;

// From either landmark model's points.
inline FivePoints five_points_of(const Shape& shape) {
  const auto pick = shape.size() == 5 ? std::array{0, 1, 2, 3, 4} : std::array{45, 42, 36, 39, 33};
  return {shape[pick[0]], shape[pick[1]], shape[pick[2]], shape[pick[3]], shape[pick[4]]};
}

// From the brows to below the mouth: the square that dlib's network was trained on, less its
// margin.
inline Similarity inner_square(const FivePoints& points) {
  constexpr FivePoints kInSquare{{{0.85957, 0.21350},
                                  {0.64606, 0.22897},
                                  {0.12058, 0.21373},
                                  {0.33409, 0.22906},
                                  {0.49011, 0.62780}}};
  return best_similarity(kInSquare, points);
}

// The square that ArcFace's template puts YuNet's points in.
inline Similarity arcface_square(std::span<const Position> key_points) {
  constexpr int kSide = 112;
  constexpr FivePoints kTemplate{{{38.2946, 51.6963},
                                  {73.5318, 51.5014},
                                  {56.0252, 71.7366},
                                  {41.5493, 92.3655},
                                  {70.7299, 92.2041}}};
  return best_similarity(kTemplate, key_points).after(centred_box(kSide, kSide));
}

// Where the inner square lies in that one.
inline constexpr Similarity kInnerInArcfaceSquare{0.6, {0.21, 0.335}};

}  // namespace fg
