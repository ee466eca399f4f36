#pragma once

#include <array>
#include <vector>

#include "imaging/geometry.h"
#include "imaging/networks/network.h"

namespace fg {

// The eyes, the tip of the nose and the mouth's corners, each pair from the left of an upright
// face.
using KeyPoints = std::array<Position, 5>;

// The grey to show YuNet beyond a photo. It misses many tight crops whose edges continue.
inline constexpr int kBeyondPhoto = 128;

struct Detection {
  Similarity frame;   // from a face that is upright, centred on 0, and 1 along its longer side
  cv::Size2d extent;  // in that frame
  KeyPoints points;
  double score;  // from 0 to 1

  Position centre() const { return frame.shift; }
  double size() const { return frame.scale(); }
};

// YuNet's faces in a picture, best first and with many repeats, in the place that `to_photo` gives.
// It sees upright faces of about 12 to 300 pixels.
std::vector<Detection> run_yunet(const Network& yunet, const cv::Mat3b& rgb,
                                 const Similarity& to_photo, double least_score);

}  // namespace fg
