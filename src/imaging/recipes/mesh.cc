#include "imaging/recipes/mesh.h"

#include <Eigen/Core>

#include "gaussian/tangent.h"
#include "imaging/recipes/anchors.h"
#include "imaging/recipes/chip.h"

namespace fg {
namespace {

// Takes a point of the average face to this one's photo. It moves as the landmarks near it do.
class Warp {
 public:
  Warp(const Shape& shape, const Shape& mean_shape)
      : mean_shape_(mean_shape), box_(best_similarity(mean_shape, shape)), shifts_(shape.size()) {
    std::ranges::transform(shape, mean_shape, shifts_.begin(), [&](Position found, Position usual) {
      return box_.inverse()(found) - usual;
    });
  }

  Position operator()(Position point) const {
    constexpr double kLeastSpread = 0.002;
    Position shift = 0;
    double total = 0;
    for (size_t i = 0; i < shifts_.size(); ++i) {
      const double spread = std::norm(point - mean_shape_[i]) + kLeastSpread;
      const double weight = 1 / (spread * spread);
      shift += weight * shifts_[i];
      total += weight;
    }
    return box_(point + shift / total);
  }

 private:
  const Shape& mean_shape_;
  Similarity box_;
  Shape shifts_;
};

// Staggered rows from the forehead to the chin, narrowing as a face does.
std::vector<Twins> mesh(const Warp& warp, int rows) {
  constexpr int kColumns = 5;
  std::vector<Twins> twins;
  for (int row = 0; row < rows; ++row) {
    const double down = row / (rows - 1.0);
    for (int column = 0; column < kColumns; ++column) {
      const Position middle(0.5, 0.08 + 0.9 * down);
      const double out =
          0.44 * (1 - 0.4 * down * down) * (column + (row % 2 == 0 ? 0.25 : 0.75)) / kColumns;
      twins.push_back({warp(middle - out), warp(middle + out)});
    }
  }
  return twins;
}

// Colour varies far more with the light than with the person, and shrinkage treats all numbers
// alike.
float weight_of(Recipe recipe, int number) {
  if (recipe == Recipe::texture) return 1;
  return number < 3 ? 0.07F : 0.35F;
}

}  // namespace

std::vector<float> mesh_tangents(Photo& photo, const Shape& shape, const Shape& mean_shape) {
  const Chip chip(photo, anchors_of(shape));
  std::vector<float> numbers;
  const auto add = [&](const Planes& planes, std::span<const Twins> twins, double width) {
    for (; !twins.empty(); twins = twins.subspan(kLandmarks)) {
      const Tangent tangent = tangent_of(chip.describe(planes, twins.first<kLandmarks>(), width));
      for (int i = 0; i < Gaussian::kNumbers; ++i) {
        for (const float number : tangent[i])
          numbers.push_back(weight_of(planes.recipe, i) * number);
      }
    }
  };
  const Warp warp(shape, mean_shape);
  const std::vector<Twins> coarse = mesh(warp, 10);
  const Planes texture = chip.texture();
  add(chip.colour(), coarse, 0.05);
  add(texture, coarse, 0.07);
  add(texture, mesh(warp, 20), 0.034);
  return numbers;
}

std::vector<float> discriminate(const DiscriminantModel& model, std::span<const float> tangents) {
  constexpr int kInputs = DiscriminantModel::kInputs;
  constexpr int kOutputs = DiscriminantModel::kOutputs;
  const auto axes = Eigen::MatrixXf::Map(model.axes[0].data(), kInputs, kOutputs);
  const Eigen::VectorXf outputs =
      (axes.transpose() * Eigen::VectorXf::Map(tangents.data(), kInputs) -
       Eigen::VectorXf::Map(model.offsets.data(), kOutputs))
          .normalized();
  return {outputs.begin(), outputs.end()};
}

}  // namespace fg
