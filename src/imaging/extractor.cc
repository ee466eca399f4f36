#include "imaging/extractor.h"

#include <opencv2/core/utility.hpp>

#include "base/error.h"
#include "imaging/describing/anchors.h"
#include "imaging/describing/mesh.h"
#include "imaging/describing/quality.h"
#include "imaging/describing/recipes.h"
#include "imaging/describing/resnet.h"
#include "imaging/finding/face_search.h"
#include "imaging/pixels.h"

namespace fg {
namespace {

// The same square with level sides. Near an edge it may reach outside the photo.
Box upright_box(const Similarity& box) {
  const Position centre = box(kBoxCentre);
  const double half = box.scale() / 2;
  return {{centre.real() - half, centre.imag() - half},
          {centre.real() + half, centre.imag() + half}};
}

Shape largest_face(const FaceModels& models, Photo& photo) {
  const std::vector<LocatedFace> faces = find_faces(models, photo, 1);
  if (faces.empty())
    throw no_face_found(fmt::format("{} by {} photo", photo.size().width, photo.size().height));
  return faces.front().shape;
}

}  // namespace

Extractor::Extractor(const std::filesystem::path& model_directory)
    : detector_(model_directory),
      landmarks_(model_directory),
      discriminants_(model_directory),
      resnet_(model_directory),
      five_points_(model_directory),
      turned_faces_(model_directory) {
  cv::setNumThreads(0);
  cv::redirectError([](int status, const char*, const char*, const char*, int, void*) {
    if (status == cv::Error::StsNoMem) throw std::bad_alloc();
    return 0;
  });
}

FaceModels Extractor::finders() { return {detector_.get(), &landmarks_.get()}; }

FaceModels Extractor::finders_for(Embedding model) {
  // Its own file comes first, so that a missing one is reported whatever the photo shows.
  if (model == Embedding::gaussian) discriminants_.get();
  if (model != Embedding::resnet) return finders();
  resnet_.get();
  return {detector_.get(), &five_points_.get(), &turned_faces_.get()};
}

void Extractor::preload() {
  for (const Embedding model : {Embedding::gaussian, Embedding::resnet}) {
    try {
      finders_for(model);
    } catch (const Error&) {
      // A server must start without the models. The first photo that needs them reports it.
    }
  }
}

Face Extractor::extract(Bytes bytes, Recipe recipe) {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  return describe(photo, anchors_of(largest_face(finders(), photo)));
}

Face Extractor::extract_at(Bytes bytes, const Anchors& anchors, Recipe recipe) {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  require_plausible(anchors, photo.size());
  return describe(photo, anchors);
}

std::vector<FoundFace> Extractor::detect(Bytes bytes, Recipe recipe, double least_share) {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  std::vector<FoundFace> found;
  for (const LocatedFace& face : find_faces(finders(), photo, least_share)) {
    const Anchors anchors = anchors_of(face.shape);
    found.push_back(
        {upright_box(face.box), anchors, quality_of(photo, face.shape), describe(photo, anchors)});
  }
  return found;
}

std::vector<float> Extractor::embed(Photo& photo, const Shape& shape, Embedding model) {
  if (model == Embedding::resnet) return resnet_embedding(resnet_.get(), photo, shape);
  const std::vector<float> tangents = mesh_tangents(photo, shape, mean_shape(&landmarks_.get()));
  return model == Embedding::mesh ? tangents : discriminate(discriminants_.get(), tangents);
}

std::vector<float> Extractor::embed(Bytes bytes, Embedding model) {
  const FaceModels models = finders_for(model);
  Photo photo(bytes);
  return embed(photo, largest_face(models, photo), model);
}

std::vector<EmbeddedFace> Extractor::embed_all(Bytes bytes, Embedding model, double least_share) {
  const FaceModels models = finders_for(model);
  Photo photo(bytes);
  std::vector<EmbeddedFace> found;
  for (const LocatedFace& face : find_faces(models, photo, least_share)) {
    found.push_back(
        {upright_box(face.box), quality_of(photo, face.shape), embed(photo, face.shape, model)});
  }
  return found;
}

Face Extractor::describe_whole(Bytes bytes) {
  Photo photo(bytes);
  return describe_grid(photo);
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
