#include "imaging/finding/shape_cascade.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>

namespace fg {
namespace {

template <class Model>
using Brightnesses = std::array<int16_t, Model::kProbes>;

// `pose` is the turn and scale from the mean shape to this one.
template <class Model>
Brightnesses<Model> read_probes(const typename Model::Stage& stage, const cv::Mat1b& grey,
                                const Shape& shape, Position pose) {
  Brightnesses<Model> brightnesses;
  std::ranges::transform(stage.probes, brightnesses.begin(), [&](const auto& probe) {
    const Position at = shape[probe.point] + pose * Position(probe.offset);
    return grey(std::clamp(cvRound(at.imag()), 0, grey.rows - 1),
                std::clamp(cvRound(at.real()), 0, grey.cols - 1));
  });
  return brightnesses;
}

template <class Model>
int find_leaf(const typename Model::Tree& tree, const Brightnesses<Model>& brightnesses) {
  int node = 0;
  for (int level = 0; level < Model::kDepth; ++level) {
    const auto& [first, second, threshold] = tree[node];
    node = 2 * node + 2 - static_cast<int>(brightnesses[first] - brightnesses[second] > threshold);
  }
  return node - static_cast<int>(tree.size());
}

void prefetch(std::span<const int16_t> step) {
  constexpr size_t kPerCacheLine = 64 / sizeof(int16_t);
  for (size_t i = 0; i < step.size(); i += kPerCacheLine) __builtin_prefetch(&step[i]);
}

// The leaves are too many for any cache, so they are all found first, and then fetched ahead.
template <class Model>
auto sum_of_steps(const typename Model::Stage& stage, const Brightnesses<Model>& brightnesses) {
  using Step = Model::Step;
  constexpr int kLookAhead = 8;
  std::array<const Step*, Model::kTrees> steps{};
  for (int tree = 0; tree < Model::kTrees; ++tree) {
    steps[tree] = &stage.steps[tree][find_leaf<Model>(stage.trees[tree], brightnesses)];
  }
  Step sum{};
  for (int tree = 0; tree < Model::kTrees; ++tree) {
    if (tree + kLookAhead < Model::kTrees) prefetch(*steps[tree + kLookAhead]);
    const int16_t* step = steps[tree]->data();
    for (size_t i = 0; i < sum.size(); ++i) sum[i] = static_cast<int16_t>(sum[i] + step[i]);
  }
  return sum;
}

void advance(Shape& shape, std::span<const int16_t> step, const Similarity& box) {
  const Position unit = box.factor / LandmarkModel::kOne;
  for (size_t i = 0; i < shape.size(); ++i) {
    shape[i] += unit * Position(step[2 * i], step[2 * i + 1]);
  }
}

ShapeFit consensus(const std::vector<Shape>& shapes, double box_side) {
  const auto runs = static_cast<double>(shapes.size());
  Shape mean(shapes.front().size());
  double variance = 0;
  for (size_t i = 0; i < mean.size(); ++i) {
    for (const Shape& shape : shapes) mean[i] += shape[i] / runs;
    for (const Shape& shape : shapes) variance += std::norm(shape[i] - mean[i]) / runs;
  }
  return {mean, std::sqrt(variance / static_cast<double>(mean.size())) / box_side};
}

template <class Model>
ShapeFit run_cascade(const Model& model, const cv::Mat1b& grey, std::span<const Similarity> boxes) {
  const Shape average_face = mean_shape(&model);
  std::vector<Shape> shapes(boxes.size(), average_face);
  for (size_t i = 0; i < boxes.size(); ++i) {
    std::ranges::transform(average_face, shapes[i].begin(), boxes[i]);
  }
  // Stage by stage, because the runs share most of their leaves.
  for (const auto& stage : model.stages) {
    for (size_t i = 0; i < boxes.size(); ++i) {
      const Position pose = best_similarity(average_face, shapes[i]).factor;
      advance(shapes[i],
              sum_of_steps<Model>(stage, read_probes<Model>(stage, grey, shapes[i], pose)),
              boxes[i]);
    }
  }
  return consensus(shapes, boxes.front().scale());
}

}  // namespace

Shape mean_shape(Cascade cascade) {
  return std::visit(
      [](auto* model) { return Shape(model->mean_shape.begin(), model->mean_shape.end()); },
      cascade);
}

ShapeFit fit_shape(Cascade cascade, const cv::Mat1b& grey, std::span<const Similarity> boxes) {
  return std::visit([&](auto* model) { return run_cascade(*model, grey, boxes); }, cascade);
}

}  // namespace fg
