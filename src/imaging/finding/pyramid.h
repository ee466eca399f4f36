#pragma once

#include <map>

#include "imaging/photo.h"

namespace fg {

// The photo at the sizes that a detector has to see it at.
class Pyramid {
 public:
  struct Level {
    cv::Mat pixels;
    Similarity to_photo;
  };

  Pyramid(Photo& photo, Photo::Channels channels) : photo_(photo), channels_(channels) {}

  // `scale` is the photo's pixels to one of the level's. It is turned clockwise.
  Level level(double scale, int quarter_turns);

 private:
  const cv::Mat& octave(int shrink);

  Photo& photo_;
  Photo::Channels channels_;
  std::map<int, cv::Mat> octaves_;
};

}  // namespace fg
