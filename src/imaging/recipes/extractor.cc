#include "imaging/recipes/extractor.h"

#include "imaging/recipes/anchors.h"
#include "imaging/recipes/recipes.h"

namespace fg {

Face Extractor::extract(Bytes bytes, Recipe recipe) const {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  return describe(photo, anchors_of(required_subject(finder_, photo).shape));
}

std::vector<FoundFace> Extractor::detect(Bytes bytes, Recipe recipe, double least_share) const {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  std::vector<FoundFace> found;
  for (const Sighting& face : finder_.faces(photo, {least_share})) {
    const Anchors anchors = anchors_of(face.shape);
    found.push_back({face.box, anchors, finder_.quality(photo, face), describe(photo, anchors)});
  }
  return found;
}

Face extract_at(Bytes bytes, const Anchors& anchors, Recipe recipe) {
  const Describer describe = describer_for(recipe);
  Photo photo(bytes);
  require_plausible(anchors, photo.size());
  return describe(photo, anchors);
}

Face describe_whole(Bytes bytes) {
  Photo photo(bytes);
  return describe_grid(photo);
}

}  // namespace fg
