#include "imaging/finding/closer_look.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace fg {
namespace {

struct View {
  int side;
  double face;  // pixels
};

// At the smaller size YuNet best tells a person from an animal, and upright from upside down.
constexpr View kSmallView{64, 36};
constexpr View kLargeView{96, 60};

// No face scores this much unless it is the right way up.
constexpr double kClearlyUpright = 0.89;
constexpr double kUprightAdvantage = 0.05;
constexpr int kMostSteps = 5;
constexpr double kLevelEnough = 0.09;  // radians
constexpr double kLeastForLargeView = 0.8;
constexpr double kMostDoubt = 0.055;
constexpr double kLeastScore = 0.2;

Similarity view_to_photo(const Similarity& frame, View view) {
  return frame.after(Similarity::taking(centre_of(view.side, view.side), 0, 1 / view.face));
}

// The best face of about the expected size and place, in the view's pixels.
std::optional<Detection> face_in_middle(const Network& yunet, const cv::Mat3b& pixels, View view) {
  for (const Detection& face : run_yunet(yunet, pixels, {}, kLeastScore)) {
    const double ratio = face.size() / view.face;
    const double offset = std::abs(face.centre() - centre_of(view.side, view.side)) / view.face;
    if (offset < 0.35 && ratio > 0.55 && ratio < 1.7) return face;
  }
  return std::nullopt;
}

Detection moved(Detection face, const Similarity& to_photo) {
  face.frame = to_photo.after(face.frame);
  std::ranges::transform(face.points, face.points.begin(), to_photo);
  return face;
}

Detection mirrored(Detection face, int side) {
  const auto mirror = [&](Position point) {
    return Position(side - 1 - point.real(), point.imag());
  };
  const auto [left_eye, right_eye, nose, left_corner, right_corner] = face.points;
  face.frame.shift = mirror(face.centre());
  face.points = {mirror(right_eye), mirror(left_eye), mirror(nose), mirror(right_corner),
                 mirror(left_corner)};
  return face;
}

Detection mean_of(Detection a, const Detection& b) {
  a.frame = {(a.frame.factor + b.frame.factor) / 2.0, (a.centre() + b.centre()) / 2.0};
  a.extent = (a.extent + b.extent) / 2.0;
  for (size_t i = 0; i < a.points.size(); ++i) a.points[i] = (a.points[i] + b.points[i]) / 2.0;
  a.score = (a.score + b.score) / 2;
  return a;
}

// From the eyes to the mouth, which even a profile has a length of.
Similarity levelled(const Detection& face) {
  const auto [left_eye, right_eye, nose, left_corner, right_corner] = face.points;
  const Position down = left_corner + right_corner - left_eye - right_eye;
  return {std::polar(face.size(), std::arg(down * Position(0, -1))), face.centre()};
}

// A profile's points are too unsure to tell.
bool is_tilted(const Detection& face) {
  constexpr double kLeastEyeDistance = 0.25;
  return std::abs(face.points[1] - face.points[0]) > kLeastEyeDistance * face.size() &&
         std::abs(std::arg(levelled(face).factor)) > kLevelEnough;
}

Detection right_way_up(const Network& yunet, Photo& photo, const Detection& proposal, int shrink) {
  Detection best = proposal;
  best.score = 0;
  double best_merit = kUprightAdvantage + kLeastScore;
  for (const Position turn : {Position(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    const Similarity to_photo = view_to_photo(proposal.frame.after({turn, 0}), kSmallView);
    const std::optional<Detection> face = face_in_middle(
        yunet, brightened_view(photo, to_photo, kSmallView.side, shrink), kSmallView);
    if (!face) continue;
    const double merit = face->score + (is_upright(to_photo) ? kUprightAdvantage : 0);
    if (merit > best_merit) std::tie(best, best_merit) = std::pair(moved(*face, to_photo), merit);
    if (face->score >= kClearlyUpright) break;
  }
  return best;
}

}  // namespace

cv::Mat3b brightened_view(Photo& photo, const Similarity& to_photo, int side, int least_shrink) {
  constexpr double kLeastMean = 80;
  cv::Mat view = photo.sample(to_photo, {side, side}, Photo::Channels::rgb, least_shrink);
  const cv::Rect middle(side / 3, side / 3, side / 3, side / 3);
  const cv::Scalar colour = cv::mean(view(middle));
  brighten(view, middle, static_cast<int>(std::ranges::max_element(colour.val) - colour.val),
           kLeastMean);
  const cv::Rect2d inside({-0.5, -0.5}, cv::Size2d(photo.size()));
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Position at = to_photo(Position(column, row));
      if (!inside.contains({at.real(), at.imag()}))
        view.at<cv::Vec3b>(row, column) = cv::Vec3b::all(kBeyondPhoto);
    }
  }
  return view;
}

Detection look_closer(const Network& yunet, Photo& photo, const Detection& proposal, int shrink) {
  // Most proposals end here, before a large photo has to be decoded in more detail.
  Detection rough = right_way_up(yunet, photo, proposal, std::min(shrink, 2));
  if (rough.score + proposal.score < kLeastForLargeView) return rough;

  Similarity to_photo;
  cv::Mat3b pixels;
  std::optional<Detection> plain;
  // YuNet's points are never as tilted as the face, so levelling takes several steps.
  Detection last = rough;
  for (int step = 0; step < kMostSteps; ++step) {
    to_photo = view_to_photo(levelled(last), kLargeView);
    pixels = brightened_view(photo, to_photo, kLargeView.side);
    plain = face_in_middle(yunet, pixels, kLargeView);
    if (!plain || !is_tilted(*plain)) break;
    last = moved(*plain, to_photo);
  }
  cv::flip(pixels, pixels, 1);
  const std::optional<Detection> mirror =
      plain ? face_in_middle(yunet, pixels, kLargeView) : std::nullopt;
  if (!mirror) {
    rough.score /= 2;
    return rough;
  }
  Detection face = moved(mean_of(*plain, mirrored(*mirror, kLargeView.side)), to_photo);
  // A mask lowers the small view's score too, so a very clear face does without it.
  face.score = std::max((face.score + rough.score) / 2, face.score - kMostDoubt);
  return face;
}

}  // namespace fg
