#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace fg {

// A model file is this header and then one of the structs below, used where it lies.
struct alignas(64) ModelHeader {
  static constexpr uint64_t kVersion = 1;

  std::array<char, 8> magic{'f', 'g', 'm', 'o', 'd', 'e', 'l', '\n'};
  uint64_t version = kVersion;
  uint64_t checksum = 0;

  bool operator==(const ModelHeader&) const = default;
};

// Fletcher's sums over whole words, which run as fast as the pages can be mapped.
inline ModelHeader header_for(std::span<const std::byte> model) {
  uint64_t sum = 0;
  uint64_t sum_of_sums = 0;
  for (size_t at = 0; at + sizeof(uint64_t) <= model.size(); at += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, &model[at], sizeof word);
    sum += word;
    sum_of_sums += sum;
  }
  return {.checksum = sum ^ (sum_of_sums << 1)};
}

// What to do about a model that is missing.
inline constexpr std::string_view kInstallAgain = R"(Run "make install" for face_gaussian again.)";
inline constexpr std::string_view kMakeModels =
    R"(It is optional: run "make models" for face_gaussian to fetch and install it.)";

// dlib's frontal face detector: a linear filter over a window of HOG cells for each of five poses.
struct alignas(64) DetectorModel {
  static constexpr std::string_view kFile = "detector.model";
  static constexpr std::string_view kRemedy = kInstallAgain;

  static constexpr int kPoses = 5;
  static constexpr int kWindowCells = 10;
  static constexpr int kCellFeatures = 32;  // 31, and a zero that fills the vector
  static constexpr int kRowFeatures = kWindowCells * kCellFeatures;
  static constexpr float kOne = 4096;  // of weights and features, which are in fixed point

  using FilterRow = std::array<int16_t, kRowFeatures>;
  std::array<std::array<FilterRow, kPoses>, kWindowCells> weights;
  std::array<float, kPoses> thresholds;
};

// dlib's shape predictors: stages of regression trees (Kazemi and Sullivan, 2014).
// Positions are in the face's box, which is the unit square.
template <int kPointCount, int kProbeCount>
struct alignas(64) CascadeModel {
  static constexpr int kPoints = kPointCount;
  static constexpr int kStages = 15;
  static constexpr int kProbes = kProbeCount;
  static constexpr int kTrees = 500;
  static constexpr int kDepth = 4;
  static constexpr int kLeaves = 1 << kDepth;
  static constexpr double kOne = 32768;  // of steps, which are in fixed point

  // A pixel to read, at an offset from one of the points.
  struct Probe {
    uint32_t point;
    std::complex<float> offset;
  };
  // Goes left when the first probe is brighter than the second by more than the threshold.
  struct Split {
    uint16_t first, second;
    int16_t threshold;
  };
  using Tree = std::array<Split, kLeaves - 1>;
  using Step = std::array<int16_t, size_t{2} * kPoints>;

  struct Stage {
    std::array<Probe, kProbes> probes;
    std::array<Tree, kTrees> trees;
    alignas(64) std::array<std::array<Step, kLeaves>, kTrees> steps;
  };

  std::array<std::complex<float>, kPoints> mean_shape;
  std::array<Stage, kStages> stages;
};

struct LandmarkModel : CascadeModel<68, 500> {
  static constexpr std::string_view kFile = "landmarks68.model";
  static constexpr std::string_view kRemedy =
      R"(Install the package libdlib-data, then run "make install" for face_gaussian again.)";
};

struct FivePointModel : CascadeModel<5, 800> {
  static constexpr std::string_view kFile = "landmarks5.model";
  static constexpr std::string_view kRemedy = kMakeModels;
};

// The LDA of the embedding "gaussian": output i is axes[i]·x − offsets[i].
struct alignas(64) DiscriminantModel {
  static constexpr std::string_view kFile = "gaussian.model";
  static constexpr std::string_view kRemedy = kInstallAgain;

  static constexpr int kInputs = 1800;
  static constexpr int kOutputs = 128;

  std::array<std::array<float, kInputs>, kOutputs> axes;
  std::array<float, kOutputs> offsets;
};

}  // namespace fg
