#pragma once

#include <filesystem>

#include "imaging/finding/landmarks.h"
#include "imaging/imaging.h"
#include "imaging/models/model_file.h"

namespace fg {

// From a photo's bytes to features: decodes, finds faces, and applies a recipe or a model.
class Extractor final : public Imaging {
 public:
  explicit Extractor(const std::filesystem::path& model_directory);

  void preload() override;
  Face extract(Bytes bytes, Recipe recipe) override;
  Face extract_at(Bytes bytes, const Anchors& anchors, Recipe recipe) override;
  std::vector<FoundFace> detect(Bytes bytes, Recipe recipe, double least_share) override;
  std::vector<float> embed(Bytes bytes, Embedding model) override;
  std::vector<EmbeddedFace> embed_all(Bytes bytes, Embedding model, double least_share) override;
  Face describe_whole(Bytes bytes) override;
  std::vector<float> pixels(Bytes bytes, int width, int height,
                            const std::optional<Box>& crop) override;
  std::vector<uint8_t> picture(std::span<const float> pixels, int width) override;

 private:
  FaceModels finders();
  FaceModels finders_for(Embedding model);
  std::vector<float> embed(Photo& photo, const Shape& shape, Embedding model);

  ModelFile<DetectorModel> detector_;
  ModelFile<LandmarkModel> landmarks_;
  ModelFile<DiscriminantModel> discriminants_;
  ModelFile<ResnetModel> resnet_;
  ModelFile<FivePointModel> five_points_;
  ModelFile<TurnedFaceModel> turned_faces_;
};

}  // namespace fg
