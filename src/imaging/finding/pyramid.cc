#include "imaging/finding/pyramid.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "imaging/finding/detector.h"

namespace fg {
namespace {

constexpr double kScaleStep = 1.2;
constexpr double kSmallestBoxPixels = 50;
constexpr double kMaxLevelPixels = 26e6;

// In a tight crop, the face's box is wider than the photo.
constexpr double kLargestBoxShare = 1.25;

void turn_clockwise(Pyramid::Level& level, int quarter_turns) {
  constexpr std::array kRotations{cv::ROTATE_90_CLOCKWISE, cv::ROTATE_180,
                                  cv::ROTATE_90_COUNTERCLOCKWISE};
  constexpr std::array<Position, 3> kWaysBack{{{0, -1}, {-1, 0}, {0, 1}}};
  const auto centre = [&] { return centre_of(level.pixels.cols, level.pixels.rows); };

  const Position centre_before = centre();
  cv::Mat turned;
  cv::rotate(level.pixels, turned, kRotations.at(quarter_turns - 1));
  level.pixels = turned;
  level.to_photo = level.to_photo.after(
      Similarity::taking(centre(), centre_before, kWaysBack.at(quarter_turns - 1)));
}

}  // namespace

Pyramid::Pyramid(Photo& photo) : photo_(photo) {
  const cv::Size size = photo.size();
  const double largest = kLargestBoxShare * std::min(size.width, size.height) / kDetectorBoxPixels;
  double scale =
      std::max(kSmallestBoxPixels / kDetectorBoxPixels, std::sqrt(size.area() / kMaxLevelPixels));
  while (scale <= largest) {
    scales_.insert(scales_.begin(), scale);
    scale *= kScaleStep;
  }
}

Pyramid::Level Pyramid::level(double scale, int quarter_turns) {
  const int shrink = shrink_for(scale, photo_.size());
  const Position outer_corner(-0.5, -0.5);
  Level level{{}, Similarity::taking(outer_corner, outer_corner, scale)};
  cv::resize(octave(shrink), level.pixels, {}, shrink / scale, shrink / scale, cv::INTER_LINEAR);
  allow_cancel();
  if (quarter_turns != 0) turn_clockwise(level, quarter_turns);
  return level;
}

const cv::Mat& Pyramid::octave(int shrink) {
  cv::Mat& pixels = octaves_[shrink];
  if (pixels.empty()) pixels = photo_.overview(shrink);
  return pixels;
}

}  // namespace fg
