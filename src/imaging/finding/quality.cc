#include "imaging/finding/quality.h"

#include <opencv2/imgproc.hpp>

#include "imaging/finding/alignment.h"
#include "imaging/finding/cover.h"

namespace fg {
namespace {

constexpr int kPixels = 64;

// Rises from 0 towards 1, and is ½ at `half`.
double saturating(double amount, double half) { return 1 - 1 / (1 + std::pow(amount / half, 3)); }

// Fine detail against coarse, which contrast does not change. Noise is finer than either.
double sharpness(const cv::Mat1f& grey) {
  constexpr double kWhollyBlurred = 0.25;
  std::array<cv::Mat1f, 3> blurs;
  for (int i = 0; i < 3; ++i) cv::GaussianBlur(grey, blurs[i], {}, 0.7 * (1 << i));
  return std::max(
      cv::norm(blurs[0], blurs[1]) / (cv::norm(blurs[1], blurs[2]) + 1e-3) - kWhollyBlurred, 0.0);
}

double share_burnt_out(const cv::Mat& rgb) {
  return cv::mean(rgb.reshape(1) >= 250)[0] / UINT8_MAX;
}

double share_in_photo(const Similarity& square, cv::Size photo) {
  constexpr int kSteps = 16;
  const cv::Rect2d inside(-0.5, -0.5, photo.width, photo.height);
  int count = 0;
  for (int row = 0; row < kSteps; ++row) {
    for (int column = 0; column < kSteps; ++column) {
      const Position at = square(Position(column + 0.5, row + 0.5) / double{kSteps});
      count += inside.contains({at.real(), at.imag()}) ? 1 : 0;
    }
  }
  return count / double{kSteps * kSteps};
}

// `half_sharp` is the sharpness that halves it. `frontal` is 1 for a face that looks at the camera,
// and falls to 0 as it turns.
Quality quality_in(Photo& photo, const Similarity& square, double half_sharp, double frontal,
                   double uncovered) {
  const Similarity to_photo = square.after(centred_box(kPixels, kPixels).inverse());
  const cv::Mat rgb = photo.sample(to_photo, {kPixels, kPixels}, Photo::Channels::rgb);
  cv::Mat grey;
  cv::cvtColor(cv::Mat3f(rgb), grey, cv::COLOR_RGB2GRAY);

  const std::array<Quality, kFlawNames.size()> factors{
      {{saturating(square.scale(), 35), Flaw::small},
       {saturating(sharpness(grey), half_sharp), Flaw::blurred},
       {saturating(cv::mean(grey)[0] / photo.gain(), 15), Flaw::dark},
       {1 - saturating(share_burnt_out(rgb), 0.4), Flaw::overexposed},
       {std::pow(share_in_photo(square, photo.size()), 3), Flaw::cut_off},
       {frontal, Flaw::turned},
       {uncovered, Flaw::covered}}};
  Quality quality{1, std::ranges::min(factors, {}, &Quality::overall).worst_flaw};
  for (const Quality& factor : factors) quality.overall *= factor.overall;
  return quality;
}

}  // namespace

Quality quality_of(Photo& photo, const Shape& shape) {
  const FivePoints points = five_points_of(shape);
  const auto& [right_outer, right_inner, left_outer, left_inner, nose] = points;
  // How far the nose is from the middle, in distances between the eyes' outer corners.
  const double turn = std::abs(((nose - left_outer) / (right_outer - left_outer)).real() - 0.5);
  const Similarity square = inner_square(points);
  // Only clear cover counts, so that a bare face keeps the quality that users have stored.
  const double uncovered = share_uncovered(photo, square.after(kInnerInArcfaceSquare.inverse()));
  return quality_in(photo, square, 0.15, 1 - saturating(turn, 0.3),
                    uncovered < 0.5 ? uncovered : 1);
}

Quality quality_by_key_points(Photo& photo, const Shape& points, double certainty) {
  const Position eyes = (points[0] + points[1]) / 2.0;
  const Position mouth = (points[3] + points[4]) / 2.0;
  // The same, in distances from the eyes to the mouth.
  const double turn = std::abs(((points[2] - eyes) / (mouth - eyes)).imag());
  const Similarity square = arcface_square(points);
  return quality_in(photo, square.after(kInnerInArcfaceSquare), 0.19, 1 - saturating(turn, 0.45),
                    certainty * share_uncovered(photo, square));
}

}  // namespace fg
