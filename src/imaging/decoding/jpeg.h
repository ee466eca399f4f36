#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/decoding/colour_profile.h"
#include "imaging/imaging.h"

namespace fg {

// A JPEG file, which can be decoded in part and at a fraction of its size.
class Jpeg {
 public:
  static constexpr int kMaxShrink = 8;

  // The bytes must outlive this.
  explicit Jpeg(Bytes bytes);

  cv::Size size(int shrink = 1) const;
  int exif_orientation() const { return exif_orientation_; }

  // sRGB pixels, as stored. `shrink` is 1, 2, 4 or 8, and `area` is in shrunk pixels.
  cv::Mat decode(int shrink, cv::Rect area) const;

 private:
  // Calls visit(row, y) with RGB, or with CMYK as the file has it.
  void read_rows(int shrink, cv::Rect area, const auto& visit) const;
  bool has_inverted_inks() const;

  Bytes bytes_;
  cv::Size size_;
  int exif_orientation_;
  bool inverts_inks_ = false;
  ColourProfile profile_{{}, 3};
};

}  // namespace fg
