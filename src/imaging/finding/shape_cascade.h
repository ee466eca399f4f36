#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <span>

#include "imaging/geometry.h"
#include "imaging/models/layout.h"

namespace fg {

// dlib's 68 points.
using Shape = std::array<Position, LandmarkModel::kPoints>;

// The average face, in its box.
Shape mean_shape(const LandmarkModel& model);

struct ShapeFit {
  Shape shape;          // the mean of the runs
  double disagreement;  // their root mean square distance from it, in box sides
};

// Runs the cascade from each of the face boxes.
ShapeFit fit_shape(const LandmarkModel& model, const cv::Mat1b& grey,
                   std::span<const Similarity> boxes);

}  // namespace fg
