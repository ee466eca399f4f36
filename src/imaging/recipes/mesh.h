#pragma once

#include <vector>

#include "imaging/finding/landmarks.h"

namespace fg {

// The tangent coordinates of colour and texture Gaussians on a mesh that follows the 68 points.
std::vector<float> mesh_tangents(Photo& photo, const Shape& shape, const Shape& mean_shape);

// Projects them, and scales the result to unit length.
std::vector<float> discriminate(const DiscriminantModel& model, std::span<const float> tangents);

}  // namespace fg
