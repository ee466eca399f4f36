#include "imaging/recipes.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "gaussian/error.h"
#include "imaging/anchors.h"

namespace fg {
namespace {

constexpr int kPatchPixels = 11;
constexpr double kColourRidge = 1;

Gaussian fit_patch(const cv::Mat3d& patch, double ridge) {
  GaussianFit fit;
  for (const cv::Vec3d& pixel : patch) fit.add({pixel[0], pixel[1], pixel[2]});
  return fit.result(ridge);
}

Face describe_colour(Photo& photo, const Anchors& anchors) {
  const Position step = sampling_step(anchors);
  Landmarks gaussians;
  std::ranges::transform(landmarks_of(anchors), gaussians.begin(), [&](Position landmark) {
    const auto to_photo = Similarity::taking(centre_of(kPatchPixels, kPatchPixels), landmark, step);
    return fit_patch(photo.sample(to_photo, {kPatchPixels, kPatchPixels}, Photo::Channels::rgb),
                     kColourRidge);
  });
  return {Recipe::colour, gaussians};
}

}  // namespace

Describer describer_for(Recipe recipe) {
  if (recipe == Recipe::colour) return describe_colour;
  throw Error(Fault::argument, "cannot extract recipe \"{}\" from a face", name_of(recipe))
      .with_hint("Use recipe => 'colour'.");
}

}  // namespace fg
