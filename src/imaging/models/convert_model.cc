// Run by the build: rewrites a model, which would be slow to parse, as a flat file in the
// current directory.

#include <dlib/image_processing/frontal_face_detector.h>
#include <dlib/image_processing/shape_predictor.h>

#include <fstream>
#include <iostream>
#include <memory>

#include "imaging/models/layout.h"

namespace fg {
namespace {

void require_size(size_t actual, size_t expected) {
  if (actual != expected) throw std::runtime_error("the model is not of the expected shape");
}

int16_t fixed_point(double value, double one) {
  const double scaled = std::round(value * one);
  if (std::abs(scaled) > INT16_MAX) throw std::runtime_error("a weight is out of range");
  return static_cast<int16_t>(scaled);
}

std::unique_ptr<DetectorModel> convert_detector() {
  constexpr int kSide = DetectorModel::kWindowCells;
  constexpr int kWeights = kSide * kSide * (DetectorModel::kCellFeatures - 1);
  const dlib::frontal_face_detector source = dlib::get_frontal_face_detector();
  require_size(source.num_detectors(), DetectorModel::kPoses);

  auto model = std::make_unique<DetectorModel>();
  for (int pose = 0; pose < DetectorModel::kPoses; ++pose) {
    const auto& weights = source.get_w(pose);
    require_size(weights.size(), kWeights + 1);
    for (int i = 0; i < kWeights; ++i) {
      const int feature = i / (kSide * kSide);
      const int row = i / kSide % kSide;
      const int column = i % kSide;
      model->weights[row][pose][column * DetectorModel::kCellFeatures + feature] =
          fixed_point(weights(i), DetectorModel::kOne);
    }
    model->thresholds[pose] = static_cast<float>(weights(kWeights));
  }
  return model;
}

template <class Model>
void convert_tree(const dlib::impl::regression_tree& source, int tree,
                  typename Model::Stage& stage) {
  require_size(source.num_leaves(), Model::kLeaves);
  std::ranges::transform(source.splits, stage.trees[tree].begin(), [](const auto& split) {
    // Pixels are whole numbers, so rounding the threshold down changes no decision.
    return
        typename Model::Split{static_cast<uint16_t>(split.idx1), static_cast<uint16_t>(split.idx2),
                              fixed_point(std::floor(split.thresh), 1)};
  });
  for (int leaf = 0; leaf < Model::kLeaves; ++leaf) {
    const auto& step = source.leaf_values[leaf];
    std::transform(step.begin(), step.end(), stage.steps[tree][leaf].begin(),
                   [](float value) { return fixed_point(value, Model::kOne); });
  }
}

template <class Model>
std::unique_ptr<Model> convert_landmarks(const std::string& path) {
  // The members of dlib::shape_predictor, which keeps them private.
  int version = 0;
  dlib::matrix<float, 0, 1> mean_shape;
  std::vector<std::vector<dlib::impl::regression_tree>> forests;
  std::vector<std::vector<uint64_t>> points;
  std::vector<std::vector<dlib::vector<float, 2>>> offsets;
  dlib::deserialize(path) >> version >> mean_shape >> forests >> points >> offsets;
  require_size(mean_shape.size() / 2, Model::kPoints);
  require_size(forests.size(), Model::kStages);

  auto model = std::make_unique<Model>();
  for (int64_t i = 0; i < Model::kPoints; ++i) {
    model->mean_shape[i] = {mean_shape(2 * i), mean_shape(2 * i + 1)};
  }
  for (int s = 0; s < Model::kStages; ++s) {
    typename Model::Stage& stage = model->stages[s];
    require_size(points[s].size(), Model::kProbes);
    require_size(forests[s].size(), Model::kTrees);
    for (int i = 0; i < Model::kProbes; ++i) {
      stage.probes[i] = {static_cast<uint32_t>(points[s][i]),
                         {offsets[s][i].x(), offsets[s][i].y()}};
    }
    for (int i = 0; i < Model::kTrees; ++i) convert_tree<Model>(forests[s][i], i, stage);
  }
  return model;
}

// Each line is an output's offset and axis.
std::unique_ptr<DiscriminantModel> convert_discriminants(const std::string& path) {
  std::ifstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path);
  auto model = std::make_unique<DiscriminantModel>();
  for (int i = 0; i < DiscriminantModel::kOutputs; ++i) {
    file >> model->offsets[i];
    for (float& weight : model->axes[i]) file >> weight;
  }
  if (!(file >> std::ws).eof()) throw std::runtime_error("the model is too long");
  return model;
}

template <class Model>
void save(const Model& model) {
  const ModelHeader header = header_for(std::as_bytes(std::span(&model, 1)));
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(std::string(Model::kFile), std::ios::binary);
  file.write(reinterpret_cast<const char*>(&header), sizeof header);
  file.write(reinterpret_cast<const char*>(&model), sizeof model);
  file.close();
}

void convert(std::string_view model, const std::string& source) {
  if (model == DetectorModel::kFile) return save(*convert_detector());
  if (model == LandmarkModel::kFile) return save(*convert_landmarks<LandmarkModel>(source));
  if (model == FivePointModel::kFile) return save(*convert_landmarks<FivePointModel>(source));
  if (model == DiscriminantModel::kFile) return save(*convert_discriminants(source));
  throw std::runtime_error("usage: convert_model MODEL_FILE [SOURCE]");
}

}  // namespace
}  // namespace fg

int main(int argc, char** argv) try {
  fg::convert(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "");
  return 0;
} catch (const std::exception& error) {
  std::cerr << "convert_model: " << error.what() << '\n';
  return 1;
}
