#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <utility>

namespace fg {

// Checks a model file and maps it read-only, so that all processes share its pages.
std::shared_ptr<const void> map_model(const std::filesystem::path& path, size_t model_size,
                                      std::string_view remedy);

// A model of layout.h, mapped on first use. A failure is not remembered, so a model that is
// installed later needs no restart.
template <class Model>
class ModelFile {
 public:
  explicit ModelFile(const std::filesystem::path& directory) : path_(directory / Model::kFile) {}

  const Model& get() {
    if (!model_) model_ = map_model(path_, sizeof(Model), Model::kRemedy);
    return *static_cast<const Model*>(model_.get());
  }

 private:
  std::filesystem::path path_;
  std::shared_ptr<const void> model_;
};

}  // namespace fg
