#pragma once

#include <array>
#include <opencv2/core/types.hpp>

#include "imaging/finding/shape_cascade.h"
#include "imaging/imaging.h"

namespace fg {

Anchors anchors_of(const Shape& shape);

// Throws unless a caller's anchors could be a face in a photo of this size.
void require_plausible(const Anchors& anchors, cv::Size photo);

// The anchors, with three evenly spaced points between each and the next.
std::array<Position, kLandmarks> landmarks_of(const Anchors& anchors);

// One pixel to the right in the frame that recipes sample in: there the eyes are level, and their
// midpoint is 80 pixels from the mouth.
Position sampling_step(const Anchors& anchors);

}  // namespace fg
