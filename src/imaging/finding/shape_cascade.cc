#include "imaging/finding/shape_cascade.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>

namespace fg {
namespace {

using Stage = LandmarkModel::Stage;
using Step = LandmarkModel::Step;
using Brightnesses = std::array<int16_t, LandmarkModel::kProbes>;

// `pose` is the turn and scale from the mean shape to this one.
Brightnesses read_probes(const Stage& stage, const cv::Mat1b& grey, const Shape& shape,
                         Position pose) {
  Brightnesses brightnesses;
  std::ranges::transform(stage.probes, brightnesses.begin(), [&](const auto& probe) {
    const Position at = shape[probe.point] + pose * Position(probe.offset);
    return grey(std::clamp(cvRound(at.imag()), 0, grey.rows - 1),
                std::clamp(cvRound(at.real()), 0, grey.cols - 1));
  });
  return brightnesses;
}

int find_leaf(const LandmarkModel::Tree& tree, const Brightnesses& brightnesses) {
  int node = 0;
  for (int level = 0; level < LandmarkModel::kDepth; ++level) {
    const auto& [first, second, threshold] = tree[node];
    node = 2 * node + 2 - static_cast<int>(brightnesses[first] - brightnesses[second] > threshold);
  }
  return node - static_cast<int>(tree.size());
}

void prefetch(const Step& step) {
  constexpr size_t kPerCacheLine = 64 / sizeof(int16_t);
  for (size_t i = 0; i < step.size(); i += kPerCacheLine) __builtin_prefetch(&step[i]);
}

// The leaves are too many for any cache, so they are all found first, and then fetched ahead.
Step sum_of_steps(const Stage& stage, const Brightnesses& brightnesses) {
  constexpr int kLookAhead = 8;
  std::array<const Step*, LandmarkModel::kTrees> steps{};
  for (int tree = 0; tree < LandmarkModel::kTrees; ++tree) {
    steps[tree] = &stage.steps[tree][find_leaf(stage.trees[tree], brightnesses)];
  }
  Step sum{};
  for (int tree = 0; tree < LandmarkModel::kTrees; ++tree) {
    if (tree + kLookAhead < LandmarkModel::kTrees) prefetch(*steps[tree + kLookAhead]);
    const Step& step = *steps[tree];
    for (size_t i = 0; i < sum.size(); ++i) sum[i] = static_cast<int16_t>(sum[i] + step[i]);
  }
  return sum;
}

void advance(Shape& shape, const Step& step, const Similarity& box) {
  const Position unit = box.factor / LandmarkModel::kOne;
  for (size_t i = 0; i < shape.size(); ++i) {
    shape[i] += unit * Position(step[2 * i], step[2 * i + 1]);
  }
}

ShapeFit consensus(const std::vector<Shape>& shapes, double box_side) {
  const auto runs = static_cast<double>(shapes.size());
  Shape mean{};
  double variance = 0;
  for (size_t i = 0; i < mean.size(); ++i) {
    for (const Shape& shape : shapes) mean[i] += shape[i] / runs;
    for (const Shape& shape : shapes) variance += std::norm(shape[i] - mean[i]) / runs;
  }
  return {mean, std::sqrt(variance / LandmarkModel::kPoints) / box_side};
}

}  // namespace

Shape mean_shape(const LandmarkModel& model) {
  Shape shape;
  std::ranges::copy(model.mean_shape, shape.begin());
  return shape;
}

ShapeFit fit_shape(const LandmarkModel& model, const cv::Mat1b& grey,
                   std::span<const Similarity> boxes) {
  const Shape average_face = mean_shape(model);
  std::vector<Shape> shapes(boxes.size());
  for (size_t i = 0; i < boxes.size(); ++i) {
    std::ranges::transform(average_face, shapes[i].begin(), boxes[i]);
  }
  // Stage by stage, because the runs share most of their leaves.
  for (const Stage& stage : model.stages) {
    for (size_t i = 0; i < boxes.size(); ++i) {
      const Position pose = best_similarity(average_face, shapes[i]).factor;
      advance(shapes[i], sum_of_steps(stage, read_probes(stage, grey, shapes[i], pose)), boxes[i]);
    }
  }
  return consensus(shapes, boxes.front().scale());
}

}  // namespace fg
