#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "imaging/models/layout.h"

namespace fg {

// Checks a model file and maps it read-only, so that all processes share its pages.
std::shared_ptr<const ModelHeader> map_model(const std::filesystem::path& path, size_t model_size,
                                             std::string_view remedy);

// A model of layout.h.
template <class Model>
class ModelFile {
 public:
  explicit ModelFile(const std::filesystem::path& directory)
      : header_(map_model(directory / Model::kFile, sizeof(Model), Model::kRemedy)) {}

  const Model& get() const { return *reinterpret_cast<const Model*>(header_.get() + 1); }
  uint64_t checksum() const { return header_->checksum; }

 private:
  std::shared_ptr<const ModelHeader> header_;
};

}  // namespace fg
