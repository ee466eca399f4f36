#include "imaging/recipes/chip.h"

#include <opencv2/imgproc.hpp>

#include "imaging/recipes/anchors.h"
#include "imaging/recipes/local_fit.h"

namespace fg {
namespace {

// Pixels from the eyes to the mouth. Finer detail than this does not help.
constexpr double kUnit = 48;
const cv::Size kSize(116, 136);
const cv::Rect kEyesToMouth(29, 39, 58, 58);

constexpr double kUsualLuminance = 128;

// Beside a nearly black face, a bright wall would have a variance in which floats lose the ridge.
constexpr double kBrightest = 1024;

cv::Mat1f blurred(const cv::Mat1f& plane, double sigma) {
  cv::Mat1f result;
  cv::GaussianBlur(plane, result, {}, sigma, 0, cv::BORDER_REPLICATE);
  return result;
}

// A wide blur loses nothing at a quarter of the size.
cv::Mat1f widely_blurred(const cv::Mat1f& plane, double sigma) {
  constexpr int kShrink = 4;
  cv::Mat1f result;
  cv::resize(plane, result, plane.size() / kShrink, 0, 0, cv::INTER_AREA);
  cv::resize(blurred(result, sigma / kShrink), result, plane.size());
  return result;
}

}  // namespace

Chip::Chip(Photo& photo, const Anchors& anchors) {
  const Similarity frame = frame_of(anchors);
  to_chip_ = Similarity::taking(frame({0, 0.5}), centre_of(kSize.width, kSize.height),
                                kUnit / frame.factor);
  cv::Mat rgb;
  photo.sample(to_chip_.inverse(), kSize, Photo::Channels::rgb).convertTo(rgb, CV_32F);
  cv::cvtColor(rgb, luminance_, cv::COLOR_RGB2GRAY);
  const double gain = kUsualLuminance / std::max(cv::mean(luminance_(kEyesToMouth))[0], 1.0);
  luminance_ *= gain;
  for (int i = 0; i < 3; ++i) {
    cv::extractChannel(rgb, colour_.channels[i], i);
    colour_.channels[i] = cv::min(colour_.channels[i] * gain, kBrightest);
  }
}

Planes Chip::texture() const {
  constexpr double kBlack = 8;
  constexpr double kSteepness = 0.9;
  constexpr float kLeastEnergy = 1e-4F;
  constexpr double kSpread = 40;

  cv::Mat1f light;
  cv::log(luminance_ + kBlack, light);
  light = blurred(light, 0.8);
  Planes planes{Recipe::texture, {}};
  auto& [contrast, across, down] = planes.channels;
  cv::subtract(light, blurred(light, 3.6), contrast);
  cv::Sobel(light, across, CV_32F, 1, 0, 1, kSteepness);
  cv::Sobel(light, down, CV_32F, 0, 1, 1, kSteepness);

  cv::Mat1f energy(light.size(), kLeastEnergy);
  for (const cv::Mat1f& plane : planes.channels) cv::accumulateSquare(plane, energy);
  cv::sqrt(widely_blurred(energy, 8.4), energy);
  for (cv::Mat1f& plane : planes.channels) cv::divide(plane, energy, plane, kSpread);
  return planes;
}

Face Chip::describe(const Planes& planes, std::span<const Twins, kLandmarks> places,
                    double width) const {
  const bool is_texture = planes.recipe == Recipe::texture;
  const double ridge = is_texture ? 16 : 4;
  // A mirror reverses the gradient across the face.
  const double flip = is_texture ? -1 : 1;
  const Gaussian mirror{{1, flip, 1}, {1, flip, 1, 1, flip, 1}};

  Landmarks gaussians;
  std::ranges::transform(places, gaussians.begin(), [&](const Twins& twins) {
    Gaussian both = fit_near(planes.channels, to_chip_(twins.left), width * kUnit, ridge);
    const Gaussian right = fit_near(planes.channels, to_chip_(twins.right), width * kUnit, ridge);
    for (int i = 0; i < Gaussian::kNumbers; ++i) both[i] = (both[i] + mirror[i] * right[i]) / 2;
    return both;
  });
  return {planes.recipe, gaussians};
}

}  // namespace fg
