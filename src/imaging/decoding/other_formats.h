#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/decoding/format.h"

namespace fg {

struct DecodedPhoto {
  cv::Mat pixels;  // sRGB, as stored
  int exif_orientation;
};

// Decodes any format but JPEG, whole, in a child process: these decoders start threads, and cannot
// be interrupted.
DecodedPhoto decode_in_child(Format format, Bytes photo);

}  // namespace fg
