#pragma once

#include <optional>

#include "imaging/finding/detector.h"
#include "imaging/finding/shape_cascade.h"
#include "imaging/photo.h"

namespace fg {

struct FaceModels {
  const DetectorModel& detector;
  const LandmarkModel& landmarks;
};

// In the photo's pixels.
struct LocatedFace {
  Shape shape;
  Similarity box;     // fitted to the shape, so it is level with the face
  double confidence;  // above 0, and above 1 for most faces
};

// Fits landmarks to what may be a face, or returns nothing if a closer look shows that it is none.
// They hardly depend on where the hit fell.
std::optional<LocatedFace> locate_face(const FaceModels& models, Photo& photo, const Hit& hit);

}  // namespace fg
