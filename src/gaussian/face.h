#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "base/methods.h"
#include "gaussian/gaussian.h"

namespace fg {

inline constexpr int kLandmarks = 25;
inline constexpr int kFaceNumbers = kLandmarks * Gaussian::kNumbers;

// How pixels became Gaussians. The numbers are stored, so they never change.
enum class Recipe : uint8_t { colour = 0, texture = 1, grid = 2 };
inline constexpr std::array<std::string_view, 3> kRecipeNames{kColour, kTexture, kGrid};

Recipe recipe_named(std::string_view name);
Recipe recipe_numbered(int number);
inline std::string_view name_of(Recipe recipe) { return kRecipeNames.at(static_cast<int>(recipe)); }

using Landmarks = std::array<Gaussian, kLandmarks>;

// 25 valid Gaussians in floats. This is the stored form of a facefeature.
class Face {
 public:
  static constexpr uint8_t kFormat = 1;

  // Both throw an error that names the landmark at fault.
  Face(Recipe recipe, const Landmarks& landmarks);
  Face(Recipe recipe, std::span<const float, kFaceNumbers> numbers);

  uint8_t format() const { return format_; }
  Recipe recipe() const { return recipe_; }

  Gaussian landmark(int index) const {
    Gaussian gaussian{};
#pragma GCC unroll 9
    for (int number = 0; number < Gaussian::kNumbers; ++number)
      gaussian[number] = columns_[number][index];
    return gaussian;
  }

  // Landmark after landmark, as in text and arrays.
  std::array<float, kFaceNumbers> numbers() const;

  // One of the nine numbers, of every landmark.
  const float* column(int number) const { return columns_[number].data(); }

  // The numbers' bytes, which are equal for equal faces, since there is no -0 or NaN.
  std::span<const std::byte> bytes() const { return std::as_bytes(std::span(columns_)); }

  // Whether float arithmetic is accurate for this face, as it is for nearly every photo's.
  bool is_tame() const { return tame_ != 0; }

 private:
  uint8_t format_ = kFormat;
  Recipe recipe_;
  uint16_t tame_ = 1;
  std::array<std::array<float, kLandmarks>, Gaussian::kNumbers> columns_{};
};

// A total order with no other meaning: negative, zero or positive.
inline int compare(const Face& a, const Face& b) {
  if (a.recipe() != b.recipe()) return a.recipe() < b.recipe() ? -1 : 1;
  return std::memcmp(a.bytes().data(), b.bytes().data(), a.bytes().size());
}
inline bool operator==(const Face& a, const Face& b) { return compare(a, b) == 0; }

// Throws unless the two can be compared.
void require_same_recipe(Recipe a, Recipe b);

}  // namespace fg
