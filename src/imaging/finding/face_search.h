#pragma once

#include <optional>
#include <vector>

#include "imaging/finding/landmarks.h"

namespace fg {

// Largest first.
std::vector<LocatedFace> find_faces(const FaceModels& models, Photo& photo);

// The first of find_faces, without the search for smaller ones.
std::optional<LocatedFace> find_largest_face(const FaceModels& models, Photo& photo);

}  // namespace fg
