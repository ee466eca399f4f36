#pragma once

#include <map>
#include <vector>

#include "imaging/photo.h"

namespace fg {

// The photo in grey at each size that the detector has to see it at.
class Pyramid {
 public:
  struct Level {
    cv::Mat pixels;
    Similarity to_photo;
  };

  explicit Pyramid(Photo& photo);

  // Photo pixels to a pixel of each level, from the largest faces to the smallest. Empty if the
  // photo is too small for any face.
  const std::vector<double>& scales() const { return scales_; }

  // Turned clockwise.
  Level level(double scale, int quarter_turns);

 private:
  const cv::Mat& octave(int shrink);

  Photo& photo_;
  std::vector<double> scales_;
  std::map<int, cv::Mat> octaves_;
};

}  // namespace fg
