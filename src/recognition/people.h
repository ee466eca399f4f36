#pragma once

// The people of a grouping so far, each as the sum of their faces.

#include <functional>
#include <optional>
#include <set>

#include "recognition/likeness.h"
#include "recognition/shelf.h"
#include "search/rotation.h"
#include "search/sign_sketch.h"

namespace fg {

// Unit vectors' numbers, then their densities and their count. They are whole numbers, so a sum is
// the same in any order.
using FaceSum = Eigen::Array<float, 1, Eigen::Dynamic>;
using WholeFaces = Eigen::Array<int16_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// Turns faces into whole numbers on the principal axes of a sample.
class FaceSpace {
 public:
  FaceSpace(std::string_view prefix, RowMatrix<float> sample, size_t faces);

  WholeFaces place(RowMatrix<float> faces) const;

  // Of a placed face, or a sum.
  Eigen::Index width() const { return mean_.size() + 2; }

 private:
  friend class People;

  // So few are all compared, since they could not train a sketch.
  static constexpr size_t kFewFaces = 2000;

  size_t faces_;
  Likeness likeness_;
  Eigen::ArrayXf variances_;
  std::optional<Rotation> rotation_;
  Direction mean_;
};

class People {
 public:
  People(const FaceSpace& space, Shelf& shelf);

  uint32_t size() const { return size_; }
  FaceSum sum_of(uint32_t person) const;

  // The person must be one that there is, or the next.
  void add(uint32_t person, const FaceSum& faces);

  std::optional<uint32_t> best_match(const FaceSum& faces,
                                     const std::function<bool(uint32_t)>& may_match) const;

 private:
  Direction point_of(const FaceSum& faces) const;

  const FaceSpace& space_;
  Shelf& shelf_;
  std::optional<SignSketch> sketch_;
  uint32_t size_ = 0;

  // They have so many of the faces that they may lie at the mean, where a sketch cannot see them.
  std::set<uint32_t> prominent_;
};

}  // namespace fg
