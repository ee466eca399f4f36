#pragma once

// Between grey pictures and plain lists of numbers, row after row.

#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <vector>

#include "imaging/imaging.h"

namespace fg {

void require_pixel_count(cv::Size size);

// The crop, or else the whole picture, stretched to `size`. Beyond the picture its edge continues.
std::vector<float> resampled(const cv::Mat1b& grey, cv::Size size, const std::optional<Box>& crop);

// The least number is black and the greatest is white.
std::vector<uint8_t> stretched_png(std::span<const float> numbers, int width);

}  // namespace fg
