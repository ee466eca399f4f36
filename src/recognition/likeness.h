#pragma once

// When two sets of faces are of one person, for grouping. It is a gallery's score, against a chance
// that suits so many faces.

#include <string_view>

#include "recognition/stranger_model.h"
#include "subspace/products.h"

namespace fg {

class Likeness {
 public:
  // If nothing is known of the model with this prefix, it learns from the sample.
  Likeness(std::string_view prefix, const RowMatrix<float>& sample, size_t faces);

  // Turns each row into a unit vector, and returns the cosines that are usual where they lie.
  Eigen::ArrayXf place(RowMatrix<float>& faces) const;

  // Not negative for a match.
  float lead(float cosine, float density, float other_density) const;

  // No match has a lower one.
  float least_cosine() const;

 private:
  const Population* population_ = nullptr;
  float least_score_;
};

}  // namespace fg
