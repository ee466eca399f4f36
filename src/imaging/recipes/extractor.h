#pragma once

#include "imaging/finding/dlib_finder.h"

namespace fg {

// From a photo's bytes to features: decodes, finds faces, and applies a recipe.
class Extractor {
 public:
  explicit Extractor(const std::filesystem::path& models) : finder_(models) {}

  Face extract(Bytes bytes, Recipe recipe) const;

  // Largest first, down to those that are `least_share` as wide as the largest.
  std::vector<FoundFace> detect(Bytes bytes, Recipe recipe, double least_share) const;

 private:
  DlibFinder<LandmarkModel> finder_;
};

// These need no model.
Face extract_at(Bytes bytes, const Anchors& anchors, Recipe recipe);
Face describe_whole(Bytes bytes);

}  // namespace fg
