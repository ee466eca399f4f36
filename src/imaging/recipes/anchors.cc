#include "imaging/recipes/anchors.h"

#include <algorithm>

#include "base/error.h"

namespace fg {
namespace {

enum Anchor { kLeftBrow, kRightBrow, kRightEye, kLeftEye, kNose, kMouth, kChin };

Position position_of(Point point) { return {point.x, point.y}; }

Position eye_line(const Anchors& anchors) {
  return position_of(anchors[kRightEye]) - position_of(anchors[kLeftEye]);
}

Position between_eyes(const Anchors& anchors) {
  return position_of(anchors[kLeftEye]) + eye_line(anchors) / 2.0;
}

double eyes_to_mouth(const Anchors& anchors) {
  return std::abs(position_of(anchors[kMouth]) - between_eyes(anchors));
}

Position between(const Anchors& anchors, int from, int to, double share) {
  return position_of(anchors[from]) +
         (position_of(anchors[to]) - position_of(anchors[from])) * share;
}

std::array<Position, kLandmarks> half_face(const Anchors& anchors, Anchor brow, Anchor eye) {
  // Its middle is a share of the way between two anchors, and its points are so far out from there.
  struct Row {
    Anchor from, to;
    double share;
    std::initializer_list<double> offsets;
  };
  const std::initializer_list<Row> rows{
      {brow, eye, -0.35, {-0.5, 0, 0.4}},  {brow, eye, 0.15, {-0.75, -0.4, 0, 0.4}},
      {brow, eye, 0.6, {-0.4, 0, 0.4}},    {brow, eye, 1.15, {-0.45, 0, 0.4}},
      {eye, kNose, 0.35, {0, 0.5}},        {eye, kNose, 0.7, {0, 0.5}},
      {kNose, kMouth, 0.25, {0.15, 0.5}},  {kNose, kMouth, 0.7, {0.15, 0.55}},
      {kMouth, kChin, 0.12, {0.15, 0.55}}, {kMouth, kChin, 0.45, {0.2}},
      {kMouth, kChin, 0.65, {0.25}}};
  const Position out = position_of(anchors[eye]) - between_eyes(anchors);
  std::array<Position, kLandmarks> points;
  auto* next = points.begin();
  for (const auto& [from, to, share, offsets] : rows) {
    for (const double offset : offsets) *next++ = between(anchors, from, to, share) + offset * out;
  }
  return points;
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
    landmarks[i] =
        between(anchors, i / kSteps, i / kSteps + 1, static_cast<double>(i % kSteps) / kSteps);
  }
  landmarks.back() = position_of(anchors.back());
  return landmarks;
}

std::array<Twins, kLandmarks> twins_of(const Anchors& anchors) {
  const auto left = half_face(anchors, kLeftBrow, kLeftEye);
  const auto right = half_face(anchors, kRightBrow, kRightEye);
  std::array<Twins, kLandmarks> twins;
  std::ranges::transform(left, right, twins.begin(),
                         [](Position a, Position b) { return Twins{a, b}; });
  return twins;
}

Similarity frame_of(const Anchors& anchors) {
  return {std::polar(eyes_to_mouth(anchors), std::arg(eye_line(anchors))), between_eyes(anchors)};
}

}  // namespace fg
