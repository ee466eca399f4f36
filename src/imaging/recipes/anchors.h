#pragma once

#include <array>
#include <opencv2/core/types.hpp>

#include "imaging/finding/shape_cascade.h"
#include "imaging/imaging.h"
#include "imaging/recipes/chip.h"

namespace fg {

Anchors anchors_of(const Shape& shape);

// Throws unless a caller's anchors could be a face in a photo of this size.
void require_plausible(const Anchors& anchors, cv::Size photo);

// The anchors, with three evenly spaced points between each and the next.
std::array<Position, kLandmarks> landmarks_of(const Anchors& anchors);

// Spread over the brows, eyes, nose and mouth.
std::array<Twins, kLandmarks> twins_of(const Anchors& anchors);

// To the photo from the frame that recipes sample in: there the eyes are level, their midpoint is
// at 0, and the mouth is 1 away from it.
Similarity frame_of(const Anchors& anchors);

}  // namespace fg
