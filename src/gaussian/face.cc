#include "gaussian/face.h"

#include <cmath>

#include "base/error.h"
#include "base/names.h"
#include "gaussian/conditioning.h"

namespace fg {
namespace {

std::array<float, kFaceNumbers> rounded(const Landmarks& landmarks) {
  std::array<float, kFaceNumbers> numbers{};
  for (int i = 0; i < kFaceNumbers; ++i) {
    const double number = landmarks[i / Gaussian::kNumbers][i % Gaussian::kNumbers];
    numbers[i] = static_cast<float>(number);
    if (std::isinf(numbers[i]) && std::isfinite(number)) {
      throw Error(Fault::value, "landmark {}: {} is out of range for type real",
                  i / Gaussian::kNumbers + 1, number);
    }
  }
  return numbers;
}

}  // namespace

Recipe recipe_named(std::string_view name) { return named<Recipe>("recipe", kRecipeNames, name); }

Recipe recipe_numbered(int number) {
  if (number < 0 || number >= std::ssize(kRecipeNames)) {
    throw Error(Fault::binary, "unknown recipe number {}", number);
  }
  return static_cast<Recipe>(number);
}

Face::Face(Recipe recipe, const Landmarks& landmarks) : Face(recipe, rounded(landmarks)) {}

Face::Face(Recipe recipe, std::span<const float, kFaceNumbers> numbers) : recipe_(recipe) {
  for (int index = 0; index < kLandmarks; ++index) {
    for (int number = 0; number < Gaussian::kNumbers; ++number) {
      columns_[number][index] = numbers[index * Gaussian::kNumbers + number] + 0.F;  // -0 to 0
    }
  }
  if (suits_floats(*this)) return;
  tame_ = 0;
  for (int index = 0; index < kLandmarks; ++index) {
    if (const char* defect = defect_of(landmark(index))) {
      throw Error(Fault::value, "landmark {}: {}", index + 1, defect);
    }
  }
}

std::array<float, kFaceNumbers> Face::numbers() const {
  std::array<float, kFaceNumbers> numbers{};
  for (int index = 0; index < kLandmarks; ++index) {
    for (int number = 0; number < Gaussian::kNumbers; ++number) {
      numbers[index * Gaussian::kNumbers + number] = columns_[number][index];
    }
  }
  return numbers;
}

void require_same_recipe(Recipe a, Recipe b) {
  if (a == b) return;
  throw Error(Fault::mismatch, R"(cannot compare a "{}" feature with a "{}" feature)", name_of(a),
              name_of(b))
      .with_hint("Extract the probe with recipe => '{}'.", name_of(a));
}

}  // namespace fg
