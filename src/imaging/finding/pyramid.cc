#include "imaging/finding/pyramid.h"

#include <array>
#include <opencv2/imgproc.hpp>

namespace fg {
namespace {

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

Pyramid::Level Pyramid::level(double scale, int quarter_turns) {
  const int shrink = shrink_for(scale, photo_.size());
  const Position outer_corner(-0.5, -0.5);
  Level level{{}, Similarity::taking(outer_corner, outer_corner, scale)};
  cv::resize(octave(shrink), level.pixels, {}, shrink / scale, shrink / scale, cv::INTER_LINEAR);
  if (quarter_turns != 0) turn_clockwise(level, quarter_turns);
  return level;
}

const cv::Mat& Pyramid::octave(int shrink) {
  cv::Mat& pixels = octaves_[shrink];
  if (pixels.empty()) pixels = photo_.overview(shrink, channels_);
  return pixels;
}

}  // namespace fg
