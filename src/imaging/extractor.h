#pragma once

#include <filesystem>

#include "imaging/imaging.h"
#include "imaging/models/layout.h"
#include "imaging/models/model_file.h"

namespace fg {

struct FaceModels;

// From a photo's bytes to features: decodes, finds faces, and applies a recipe.
class Extractor final : public Imaging {
 public:
  explicit Extractor(const std::filesystem::path& model_directory);

  void preload() override;
  Face extract(Bytes bytes, Recipe recipe) override;
  Face extract_at(Bytes bytes, const Anchors& anchors, Recipe recipe) override;
  std::vector<FoundFace> detect(Bytes bytes, Recipe recipe) override;
  std::vector<float> pixels(Bytes bytes, int width, int height,
                            const std::optional<Box>& crop) override;
  std::vector<uint8_t> picture(std::span<const float> pixels, int width) override;

 private:
  FaceModels models();

  ModelFile<DetectorModel> detector_;
  ModelFile<LandmarkModel> landmarks_;
};

}  // namespace fg
