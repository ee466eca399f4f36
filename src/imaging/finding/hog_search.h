#pragma once

#include <vector>

#include "imaging/finding/landmarks.h"

namespace fg {

// Largest first, down to those that are `least_share` as wide as the largest. The search for
// smaller ones is spared.
std::vector<LocatedFace> find_faces(const FaceModels& models, Photo& photo, double least_share);

}  // namespace fg
