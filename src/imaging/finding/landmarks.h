#pragma once

#include <optional>

#include "imaging/finding/detector.h"
#include "imaging/finding/shape_cascade.h"
#include "imaging/photo.h"

namespace fg {

class Network;

struct FaceModels {
  const DetectorModel& detector;
  Cascade landmarks;
  const Network* turned_faces = nullptr;  // for photos in which the detector finds none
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

// For a hit that needs no closer look.
LocatedFace locate_sure_face(Cascade cascade, Photo& photo, const Hit& hit);

}  // namespace fg
