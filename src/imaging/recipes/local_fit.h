#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "gaussian/gaussian.h"
#include "imaging/geometry.h"

namespace fg {

// The Gaussian of three planes' pixels, weighted by a bell around `place`. A place outside them is
// moved to their edge.
Gaussian fit_near(const std::array<cv::Mat1f, 3>& planes, Position place, double sigma,
                  double ridge);

}  // namespace fg
