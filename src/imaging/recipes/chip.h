#pragma once

#include <array>

#include "imaging/photo.h"

namespace fg {

// A place in the photo on the left of a face, and its mirror image on the right.
struct Twins {
  Position left, right;
};

// Three channels of a chip.
struct Planes {
  Recipe recipe;
  std::array<cv::Mat1f, 3> channels;
};

// A face cut out of its photo: level, at one size, and of ordinary brightness.
class Chip {
 public:
  Chip(Photo& photo, const Anchors& anchors);

  const Planes& colour() const { return colour_; }

  // Local contrast and its two gradients, which do not follow the light.
  Planes texture() const;

  // Each Gaussian is the average of the twins', which a turn of the head or light from one side
  // changes in opposite ways. Pixels are weighted by a bell, whose `width` is a share of the
  // distance from the eyes to the mouth.
  Face describe(const Planes& planes, std::span<const Twins, kLandmarks> places,
                double width) const;

 private:
  Similarity to_chip_;
  Planes colour_{Recipe::colour, {}};
  cv::Mat1f luminance_;
};

}  // namespace fg
