#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <variant>
#include <vector>

#include "imaging/geometry.h"
#include "imaging/models/layout.h"

namespace fg {

// dlib's 68 points, or its 5.
using Shape = std::vector<Position>;
using Cascade = std::variant<const LandmarkModel*, const FivePointModel*>;

// The average face, in its box.
Shape mean_shape(Cascade cascade);

struct ShapeFit {
  Shape shape;          // the mean of the runs
  double disagreement;  // their root mean square distance from it, in box sides
};

// Runs the cascade from each of the face boxes.
ShapeFit fit_shape(Cascade cascade, const cv::Mat1b& grey, std::span<const Similarity> boxes);

}  // namespace fg
