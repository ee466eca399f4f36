#include "imaging/networks/liveness.h"

#include <opencv2/imgproc.hpp>

#include "imaging/finding/alignment.h"
#include "imaging/finding/pyramid.h"

namespace fg {
namespace {

constexpr int kSide = 80;

// A login rests on it, and it has no manifest to hold this.
const Checksums& checksums() {
  static const Checksums known{{kLivenessFile, "bf2b8bf5136f718e"}};
  return known;
}

// The box made so many times as large, or as large as fits, and moved into the picture.
cv::Rect surroundings(Position centre, cv::Size2d box, double times, cv::Size picture) {
  const cv::Size2d size =
      box * std::min({times, picture.width / box.width, picture.height / box.height});
  const cv::Point2d corner(
      std::max(std::min(centre.real() - size.width / 2, picture.width - size.width), 0.0),
      std::max(std::min(centre.imag() - size.height / 2, picture.height - size.height), 0.0));
  return cv::Rect(cv::Rect2d(corner, size)) & cv::Rect({}, picture);
}

}  // namespace

LivenessCheck::LivenessCheck(const Installation& installation)
    : network_(installation, kLivenessFile, checksums()),
      finder_(Network(installation, kYunetFile, {})) {}

double LivenessCheck::score(Bytes bytes, const std::optional<Box>& place) const {
  constexpr double kWebcamFacePixels = 160;
  Photo photo(bytes);
  const Sighting face = required_subject(finder_, photo);
  // Someone may show their own live face beside a print.
  if (place && best_at(std::span(&face, 1), *place) == nullptr) return 0;
  const auto [level, to_photo] =
      Pyramid(photo, Photo::Channels::rgb)
          .level(shrink_for(face.box.longer_side() / kWebcamFacePixels, photo.size()),
                 quarter_turns_to_upright(arcface_square(face.shape)));

  // It was trained on squarer boxes than YuNet's.
  const cv::Size2d box = cv::Size2d(0.85, 0.95) * (face.box.longer_side() / to_photo.scale());
  Tensor crops{{2, 3, kSide, kSide}, {}};
  for (const double times : {2.7, 4.0}) {
    const cv::Rect area =
        surroundings(to_photo.inverse()(centre_of(face.box)), box, times, level.size());
    // With no low-pass, as in its training: it goes by the grain.
    cv::Mat crop;
    cv::resize(level(area), crop, {kSide, kSide});
    std::ranges::copy(tensor_of(crop, {.is_bgr = true}).numbers, std::back_inserter(crops.numbers));
  }
  return network_.run(crops).at(0).numbers.at(0);
}

}  // namespace fg
