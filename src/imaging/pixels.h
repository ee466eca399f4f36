#pragma once

// What needs no model: between pictures and plain lists of numbers, and crops.

#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <vector>

#include "imaging/photo.h"

namespace fg {

// The crop, or else the whole photo, stretched to `size`, row after row. Beyond the photo its edge
// continues.
std::vector<float> grey_levels(Bytes photo, cv::Size size, const std::optional<Box>& crop);

// The least number is black and the greatest is white.
File stretched_png(std::span<const float> numbers, int width);

// The square around a box, at `size` pixels a side.
File cropped_jpeg(Bytes photo, const Box& box, int size);

}  // namespace fg
