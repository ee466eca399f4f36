#include "imaging/describing/mesh.h"

#include <Eigen/Core>

#include "gaussian/tangent.h"
#include "imaging/describing/anchors.h"
#include "imaging/describing/chip.h"

namespace fg {
namespace {

// A point of the average face moves as the landmarks near it do.
Position carried(Position point, const Shape& mean_shape, const Shape& shifts) {
  constexpr double kLeastSpread = 0.002;
  Position shift = 0;
  double total = 0;
  for (size_t i = 0; i < shifts.size(); ++i) {
    const double spread = std::norm(point - mean_shape[i]) + kLeastSpread;
    const double weight = 1 / (spread * spread);
    shift += weight * shifts[i];
    total += weight;
  }
  return point + shift / total;
}

// Staggered rows from the forehead to the chin, narrowing as a face does.
std::vector<Twins> mesh(const Shape& shape, const Shape& mean_shape, int rows) {
  constexpr int kColumns = 5;
  const Similarity box = best_similarity(mean_shape, shape);
  Shape shifts(shape.size());
  std::ranges::transform(shape, mean_shape, shifts.begin(), [&](Position found, Position usual) {
    return box.inverse()(found) - usual;
  });
  std::vector<Twins> twins;
  for (int row = 0; row < rows; ++row) {
    const double down = row / (rows - 1.0);
    for (int column = 0; column < kColumns; ++column) {
      const Position middle(0.5, 0.08 + 0.9 * down);
      const double out =
          0.44 * (1 - 0.4 * down * down) * (column + (row % 2 == 0 ? 0.25 : 0.75)) / kColumns;
      twins.push_back({box(carried(middle - out, mean_shape, shifts)),
                       box(carried(middle + out, mean_shape, shifts))});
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
  const std::vector<Twins> coarse = mesh(shape, mean_shape, 10);
  const Planes texture = chip.texture();
  add(chip.colour(), coarse, 0.05);
  add(texture, coarse, 0.07);
  add(texture, mesh(shape, mean_shape, 20), 0.034);
  return numbers;
}

std::vector<float> discriminate(const DiscriminantModel& model, std::span<const float> tangents) {
  std::vector<float> outputs(DiscriminantModel::kOutputs);
  const auto input = Eigen::VectorXf::Map(tangents.data(), DiscriminantModel::kInputs);
  for (int i = 0; i < DiscriminantModel::kOutputs; ++i) {
    outputs[i] =
        input.dot(Eigen::VectorXf::Map(model.axes[i].data(), input.size())) - model.offsets[i];
  }
  Eigen::VectorXf::Map(outputs.data(), DiscriminantModel::kOutputs).normalize();
  return outputs;
}

}  // namespace fg
