#include "imaging/extractor.h"

#include <opencv2/core/utility.hpp>

#include "gaussian/error.h"
#include "imaging/anchors.h"
#include "imaging/finding/face_search.h"
#include "imaging/pixels.h"
#include "imaging/recipes.h"

namespace fg {
namespace {

// The same square with level sides. Near an edge it may reach outside the photo.
Box upright_box(const Similarity& box) {
  const Position centre = box(kBoxCentre);
  const double half = box.scale() / 2;
  return {{centre.real() - half, centre.imag() - half},
          {centre.real() + half, centre.imag() + half}};
}

}  // namespace

Extractor::Extractor(const std::filesystem::path& model_directory)
    : detector_(model_directory), landmarks_(model_directory) {
  cv::setNumThreads(0);
}

FaceModels Extractor::models() { return {detector_.get(), landmarks_.get()}; }

void Extractor::preload() {
  try {
    models();
  } catch (const Error&) {
    // A server must start without the models. The first photo that needs them reports it.
  }
}

Face Extractor::extract(Bytes bytes, Recipe recipe) {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  const std::optional<LocatedFace> face = find_largest_face(models(), photo);
  if (!face) {
    throw Error(Fault::photo, "no face found in the {} by {} photo", photo.size().width,
                photo.size().height)
        .with_hint(
            "Use a photo in which a face looks at the camera and is at least 60 pixels wide.");
  }
  return describe(photo, anchors_of(face->shape));
}

Face Extractor::extract_at(Bytes bytes, const Anchors& anchors, Recipe recipe) {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  require_plausible(anchors, photo.size());
  return describe(photo, anchors);
}

std::vector<FoundFace> Extractor::detect(Bytes bytes, Recipe recipe) {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  std::vector<FoundFace> found;
  for (const LocatedFace& face : find_faces(models(), photo)) {
    const Anchors anchors = anchors_of(face.shape);
    found.push_back({upright_box(face.box), anchors, describe(photo, anchors)});
  }
  return found;
}

std::vector<float> Extractor::pixels(Bytes bytes, int width, int height,
                                     const std::optional<Box>& crop) {
  require_pixel_count({width, height});
  return resampled(Photo(bytes).luminance(), {width, height}, crop);
}

std::vector<uint8_t> Extractor::picture(std::span<const float> pixels, int width) {
  return stretched_png(pixels, width);
}

}  // namespace fg
