#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/methods.h"
#include "imaging/imaging.h"
#include "imaging/networks/manifest.h"

namespace fg {

// What else a worker can load. No model can have these names.
inline constexpr std::string_view kNoModel = "(pixels)";
inline constexpr std::string_view kRecipes = "(recipes)";
inline constexpr std::string_view kLiveness = "(liveness)";

inline constexpr const char* kYunetFile = "yunet.onnx";
inline constexpr const char* kTurnedFacesFile = "turned_faces.onnx";
inline constexpr const char* kLivenessFile = "liveness.onnx";

// What can be told of a model without loading it.
struct ModelInfo {
  std::optional<int> dimensions;
  std::optional<std::string> licence;
  bool finds_faces;
  int preference;
};

// The extension's files. Nothing is remembered, so a change to them needs no restart.
struct Installation {
  std::filesystem::path libraries;
  std::filesystem::path models;

  std::filesystem::path worker() const { return libraries / "face_gaussian_worker"; }
  std::filesystem::path runtime() const { return libraries / "face_gaussian_runtime/session.so"; }

  // In alphabetical order.
  std::vector<std::string> model_names() const;
  void require_model(std::string_view name) const;

  // The installed one that is most preferred.
  std::string default_model() const;

  // These throw for an unknown model, or a wrong manifest.
  Manifest manifest(std::string_view model) const;
  ModelInfo info(std::string_view model) const;
  bool is_installed(std::string_view model) const;
  std::vector<std::filesystem::path> files_of(std::string_view model) const;
};

}  // namespace fg
