#include "imaging/recipes/recipes.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "base/error.h"
#include "imaging/recipes/anchors.h"
#include "imaging/recipes/chip.h"

namespace fg {
namespace {

constexpr double kEyesToMouthPixels = 80;
constexpr int kPatchPixels = 11;
constexpr double kColourRidge = 1;

Gaussian fit_patch(const cv::Mat3d& patch, double ridge) {
  GaussianFit fit;
  for (const cv::Vec3d& pixel : patch) fit.add({pixel[0], pixel[1], pixel[2]});
  return fit.result(ridge);
}

Face describe_colour(Photo& photo, const Anchors& anchors) {
  const Position step = frame_of(anchors).factor / kEyesToMouthPixels;
  Landmarks gaussians;
  std::ranges::transform(landmarks_of(anchors), gaussians.begin(), [&](Position landmark) {
    const auto to_photo = Similarity::taking(centre_of(kPatchPixels, kPatchPixels), landmark, step);
    return fit_patch(photo.sample(to_photo, {kPatchPixels, kPatchPixels}, Photo::Channels::rgb),
                     kColourRidge);
  });
  return {Recipe::colour, gaussians};
}

Face describe_texture(Photo& photo, const Anchors& anchors) {
  constexpr double kWidth = 0.034;
  const Chip chip(photo, anchors);
  return chip.describe(chip.texture(), twins_of(anchors), kWidth);
}

}  // namespace

Describer describer_for(Recipe recipe) {
  if (recipe == Recipe::colour) return describe_colour;
  if (recipe == Recipe::texture) return describe_texture;
  throw Error(Fault::argument, "cannot extract recipe \"{}\" from a face", name_of(recipe))
      .with_hint(
          "Use recipe => 'colour' or 'texture', or image_feature for a picture with no face.");
}

Face describe_grid(Photo& photo) {
  constexpr int kCells = 5;
  constexpr int kCellPixels = 12;
  const cv::Mat small = photo.thumbnail(kCells * kCellPixels);
  Landmarks gaussians;
  for (int i = 0; i < kLandmarks; ++i) {
    gaussians[i] = fit_patch(
        small({i % kCells * kCellPixels, i / kCells * kCellPixels, kCellPixels, kCellPixels}),
        kColourRidge);
  }
  return {Recipe::grid, gaussians};
}

}  // namespace fg
