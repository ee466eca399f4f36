#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "imaging/geometry.h"
#include "imaging/models/layout.h"

namespace fg {

// The side of the one size of face box that the detector sees.
inline constexpr double kDetectorBoxPixels = 72;

struct Hit {
  Similarity box;
  float score;  // dlib takes anything above 0 for a face
};

// Every window that scores at least `least_score`, best first. Windows may overhang the picture by
// `overhang` cells, and it must be at least one cell each way.
std::vector<Hit> scan(const DetectorModel& model, const cv::Mat& grey, int overhang,
                      float least_score);

}  // namespace fg
