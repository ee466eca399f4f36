#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

#include "imaging/imaging.h"

namespace fg {

// Null if it is absent or broken.
using Profile = std::shared_ptr<void>;
Profile open_profile(Bytes icc);

// Turns a JPEG's RGB, or its inverted CMYK, into sRGB. Grey comes as three equal channels.
class ColourProfile {
 public:
  // As in a viewer, a profile that is absent, broken or for other channels is ignored.
  ColourProfile(Bytes icc, int components);

  // `srgb` has its size already.
  void convert(const cv::Mat& stored, cv::Mat srgb) const;

 private:
  std::shared_ptr<void> transform_;
};

}  // namespace fg
