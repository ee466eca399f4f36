#include "imaging/installation.h"

#include <fmt/format.h>

#include <cstring>

#include "imaging/models/layout.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

bool is_built_in(std::string_view name) { return name == kGaussian || name == kMesh; }

// It must be safe in a path, and leave room in a vector's prefix for a fingerprint.
bool can_name_manifest(std::string_view name) {
  constexpr size_t kLongest = 50;
  return !name.empty() && name.size() <= kLongest && is_prefix(name) && !is_built_in(name) &&
         !std::ranges::contains(kRecipeNames, name);
}

fs::path manifest_path(const fs::path& models, std::string_view name) {
  return models / fmt::format("{}.json", name);
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

}  // namespace

std::vector<std::string> Installation::model_names() const {
  std::vector<std::string> names{std::string(kGaussian), std::string(kMesh)};
  std::error_code no_directory;
  for (const fs::path& path : fs::directory_iterator(models, no_directory)) {
    if (path.extension() == ".json" && can_name_manifest(path.stem().native()) && is_file(path)) {
      names.push_back(path.stem());
    }
  }
  std::ranges::sort(names);
  return names;
}

void Installation::require_model(std::string_view name) const {
  if (is_built_in(name) || (can_name_manifest(name) && is_file(manifest_path(models, name))))
    return;
  if (can_name_manifest(name) &&
      std::strstr(SHIPPED_MANIFESTS, fmt::format("/{}.json/", name).c_str()) != nullptr) {
    throw unusable_model_file(manifest_path(models, name), "it is missing",
                              R"(Run "make install" and "make models" for face_gaussian.)");
  }
  throw Error(Fault::argument, "unknown model \"{}\"", name)
      .with_hint("Use one of: {}.", fmt::join(model_names(), ", "));
}

std::string Installation::default_model() const {
  std::pair<int, std::string> best{0, kGaussian};
  for (const std::string& name : model_names()) {
    try {
      const ModelInfo model = info(name);
      if (model.finds_faces && model.preference > best.first && is_installed(name)) {
        best = {model.preference, name};
      }
    } catch (const Error&) {
      // A wrong manifest is reported to those who use it, and by face_models.
    }
  }
  return best.second;
}

Manifest Installation::manifest(std::string_view model) const {
  require_model(model);
  return read_manifest(manifest_path(models, model));
}

ModelInfo Installation::info(std::string_view model) const {
  if (is_built_in(model)) {
    return {model == kMesh ? DiscriminantModel::kInputs : DiscriminantModel::kOutputs,
            "PostgreSQL; its landmarks were trained on data for non-commercial use", true, 0};
  }
  const Manifest found = manifest(model);
  return {found.dimensions, found.licence, found.detector != Detector::none, found.preference};
}

bool Installation::is_installed(std::string_view model) const {
  return std::ranges::all_of(files_of(model), is_file);
}

std::vector<fs::path> Installation::files_of(std::string_view model) const {
  const fs::path hog = models / DetectorModel::kFile;
  const fs::path landmarks = models / LandmarkModel::kFile;
  if (model == kNoModel) return {};
  if (model == kRecipes || model == kMesh) return {hog, landmarks};
  if (model == kGaussian) return {hog, landmarks, models / DiscriminantModel::kFile};
  if (model == kLiveness) return {runtime(), models / kYunetFile, models / kLivenessFile};

  const Manifest found = manifest(model);
  std::vector<fs::path> files{manifest_path(models, model), runtime(), models / found.network};
  if (found.detector == Detector::yunet) files.push_back(models / kYunetFile);
  if (found.detector == Detector::dlib) {
    files.insert(files.end(), {hog, models / FivePointModel::kFile, models / kTurnedFacesFile});
  }
  return files;
}

}  // namespace fg
