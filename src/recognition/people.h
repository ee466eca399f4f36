#pragma once

// The people of a grouping so far, each as the sum of their faces.

#include <functional>
#include <optional>
#include <set>

#include "recognition/likeness.h"
#include "recognition/shelf.h"
#include "search/sign_sketch.h"

namespace fg {

// Unit vectors' numbers, then their densities and their count. They are whole numbers, so a sum is
// the same in any order.
using FaceSum = Eigen::Array<float, 1, Eigen::Dynamic>;
using WholeFaces = Eigen::Array<int16_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

class People {
 public:
  // For so many faces, which are like those of the sample.
  People(std::string_view prefix, RowMatrix<float> sample, size_t faces, Shelf& shelf);

  // Each row becomes the sum of one face.
  WholeFaces whole(RowMatrix<float> faces) const;
  Eigen::Index width() const { return width_; }

  uint32_t size() const { return size_; }
  FaceSum sum_of(uint32_t person) const;

  // The person must be one that there is, or the next.
  void add(uint32_t person, const FaceSum& faces);

  std::optional<uint32_t> best_match(const FaceSum& faces,
                                     const std::function<bool(uint32_t)>& may_match);

 private:
  std::vector<uint32_t> near(const Eigen::RowVectorXf& direction);

  size_t faces_;
  Eigen::Index width_;
  Likeness likeness_;
  Shelf& shelf_;
  uint32_t size_ = 0;
  std::optional<SignSketch> sketch_;
  std::set<uint32_t> changed_;  // since they were sketched

  // They have so many of the faces that they may lie at the mean, where a sketch cannot see them.
  std::set<uint32_t> prominent_;
};

}  // namespace fg
