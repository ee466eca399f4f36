#include "imaging/finding/cover.h"

#include <opencv2/imgproc.hpp>

namespace fg {
namespace {

// Parts of the face, in a square of this side.
constexpr int kSide = 112;
const cv::Rect kMiddle(32, 40, 48, 56);
const cv::Rect kBridge(50, 44, 12, 12);
const cv::Rect kNoseAndCheeks(36, 70, 40, 12);
const cv::Rect kLowerFace(36, 70, 40, 34);
const cv::Rect kMouth(44, 70, 24, 32);
const cv::Rect kUnderLeftEye(30, 56, 16, 7);
const cv::Rect kUnderRightEye(66, 56, 16, 7);

// Near 1 below `half`, and near 0 above it.
double unless_above(double amount, double half) {
  return 1 / (1 + std::pow(std::max(amount, 0.0) / half, 6));
}

// Differences of these depend neither on the light nor on the tone of the skin.
cv::Mat logarithms(const cv::Mat& rgb) {
  constexpr double kUsualBrightness = 128;
  constexpr double kBlack = 12;
  const double brightness = std::max(cv::mean(rgb(kMiddle).reshape(1))[0], 1.0);
  cv::Mat logs;
  rgb.convertTo(logs, CV_32F, kUsualBrightness / brightness, kBlack);
  cv::log(logs, logs);
  return logs;
}

// The lower face is of another colour than the bridge of the nose, and shows no mouth.
double mask_evidence(const cv::Mat& logs, const cv::Mat& grey) {
  const cv::Scalar step = cv::mean(logs(kBridge)) - cv::mean(logs(kLowerFace));
  const double level = (step[0] + step[1] + step[2]) / 3;
  const double tint = std::hypot(step[0] - level, step[1] - level, step[2] - level);
  const double darkening = cv::mean(grey(kBridge))[0] - cv::mean(grey(kNoseAndCheeks))[0];

  cv::Mat smooth;
  cv::GaussianBlur(grey, smooth, {}, 1.5);
  const double edges =
      cv::norm(smooth(kMouth), smooth(kMouth + cv::Point(0, 2)), cv::NORM_L1) / kMouth.area();
  return (tint + 0.2 * std::max(darkening, 0.0) + 0.03) / (edges + 1e-6);
}

// Lenses are darker than the cheeks below the lids too, where eyes in shadow are not.
double lens_evidence(const cv::Mat& grey) {
  return cv::mean(grey(kNoseAndCheeks))[0] -
         std::max(cv::mean(grey(kUnderLeftEye))[0], cv::mean(grey(kUnderRightEye))[0]);
}

}  // namespace

double share_uncovered(Photo& photo, const Similarity& square) {
  const cv::Mat logs = logarithms(photo.sample(square.after(centred_box(kSide, kSide).inverse()),
                                               {kSide, kSide}, Photo::Channels::rgb));
  cv::Mat grey;
  cv::transform(logs, grey, cv::Matx13f::all(1.F / 3));
  return unless_above(mask_evidence(logs, grey), 4) * unless_above(lens_evidence(grey), 0.7);
}

}  // namespace fg
