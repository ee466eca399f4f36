#pragma once

#include <array>

#include "gaussian/face.h"

namespace fg {

// A symmetric 3×3 matrix, as its upper triangle.
using Symmetric = std::array<double, 6>;

// A recipe's typical landmark. With R the symmetric root of its covariance, whitening is
// x → R⁻¹(x − mean).
struct Reference {
  Gaussian gaussian;
  Symmetric root;
  Symmetric inverse_root;
};
const Reference& reference_of(Recipe recipe);

// Nine columns of one number a landmark: the whitened mean, then the upper triangle of the whitened
// covariance's logarithm with its diagonal times √½. That makes the last six's Euclidean distance a
// lower bound of the `covariance` measure.
using Tangent = std::array<std::array<float, kLandmarks>, Gaussian::kNumbers>;

Tangent tangent_of(const Face& face);

}  // namespace fg
