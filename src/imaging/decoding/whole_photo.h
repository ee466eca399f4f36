#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/decoding/format.h"

namespace fg {

struct DecodedPhoto {
  cv::Mat pixels;  // sRGB, as stored
  int exif_orientation;
};

// Opens the files that decoding needs, and starts no thread. Only the first call does anything.
void start_decoders();

// Of any format but JPEG.
DecodedPhoto decode_whole(Format format, Bytes photo);

}  // namespace fg
