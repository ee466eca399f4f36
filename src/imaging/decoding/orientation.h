#pragma once

#include <opencv2/core.hpp>

#include "imaging/geometry.h"

namespace fg {

// How stored pixels become upright: by these steps, in this order.
struct Orientation {
  bool transpose = false;
  bool mirror_x = false;
  bool mirror_y = false;

  // An unknown code means upright.
  static Orientation from_exif(int code) {
    if (code < 1 || code > 8) return {};
    const int step = (code - 1) % 4;
    return {.transpose = code > 4, .mirror_x = step == 1 || step == 2, .mirror_y = step >= 2};
  }

  cv::Size upright(cv::Size stored) const {
    return transpose ? cv::Size(stored.height, stored.width) : stored;
  }

  // Overwrites its argument's pixels.
  cv::Mat upright(cv::Mat pixels) const {
    if (transpose) pixels = pixels.t();
    if (mirror_x) cv::flip(pixels, pixels, 1);
    if (mirror_y) cv::flip(pixels, pixels, 0);
    return pixels;
  }

  Position stored(Position position, cv::Size upright_size) const {
    const double x = mirror_x ? upright_size.width - 1 - position.real() : position.real();
    const double y = mirror_y ? upright_size.height - 1 - position.imag() : position.imag();
    return transpose ? Position(y, x) : Position(x, y);
  }
};

}  // namespace fg
