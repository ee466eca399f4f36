#include "imaging/anchors.h"

#include <algorithm>

#include "gaussian/error.h"

namespace fg {
namespace {

enum Anchor { kLeftBrow, kRightBrow, kRightEye, kLeftEye, kNose, kMouth, kChin };

constexpr double kEyesToMouthPixels = 80;

Position position_of(Point point) { return {point.x, point.y}; }

Position eye_line(const Anchors& anchors) {
  return position_of(anchors[kRightEye]) - position_of(anchors[kLeftEye]);
}

double eyes_to_mouth(const Anchors& anchors) {
  const Position between_eyes = position_of(anchors[kLeftEye]) + eye_line(anchors) / 2.0;
  return std::abs(position_of(anchors[kMouth]) - between_eyes);
}

Error with_anchor_hint(Error error) {
  return std::move(error).with_hint(
      "Give the left brow, right brow, right eye, left eye, nose tip, mouth centre and chin, in "
      "pixels of the upright photo.");
}

}  // namespace

Anchors anchors_of(const Shape& shape) {
  const auto mean = [&](int first, int last) {
    const Position position = mean_of(std::span(shape).subspan(first, last - first + 1));
    return Point{position.real(), position.imag()};
  };
  return {mean(17, 21), mean(22, 26), mean(42, 47), mean(36, 41),
          mean(30, 30), mean(48, 67), mean(8, 8)};
}

void require_plausible(const Anchors& anchors, cv::Size photo) {
  for (size_t i = 0; i < anchors.size(); ++i) {
    const auto [x, y] = anchors[i];
    if (!std::isfinite(x) || !std::isfinite(y)) {
      throw with_anchor_hint(Error(Fault::argument, "landmark {} is not finite", i + 1));
    }
    // A tight crop may cut off a chin, so up to half a photo outside is allowed.
    if (std::abs(x / photo.width - 0.5) > 1 || std::abs(y / photo.height - 0.5) > 1) {
      throw with_anchor_hint(Error(Fault::argument,
                                   "landmark {} at ({},{}) is far outside the {} by {} photo",
                                   i + 1, x, y, photo.width, photo.height));
    }
  }
  if (std::abs(eye_line(anchors)) < 1 || eyes_to_mouth(anchors) < 1) {
    throw with_anchor_hint(
        Error(Fault::argument, "landmarks of the eyes and mouth are less than a pixel apart"));
  }
  if (eyes_to_mouth(anchors) > 2 * std::min(photo.width, photo.height)) {
    throw with_anchor_hint(Error(Fault::argument,
                                 "landmarks span too large a face for the {} by {} photo",
                                 photo.width, photo.height));
  }
}

std::array<Position, kLandmarks> landmarks_of(const Anchors& anchors) {
  constexpr int kSteps = 4;
  std::array<Position, kLandmarks> landmarks;
  for (int i = 0; i + 1 < kLandmarks; ++i) {
    const Position from = position_of(anchors[i / kSteps]);
    const Position to = position_of(anchors[i / kSteps + 1]);
    landmarks[i] = from + (to - from) * (static_cast<double>(i % kSteps) / kSteps);
  }
  landmarks.back() = position_of(anchors.back());
  return landmarks;
}

Position sampling_step(const Anchors& anchors) {
  return std::polar(eyes_to_mouth(anchors) / kEyesToMouthPixels, std::arg(eye_line(anchors)));
}

}  // namespace fg
