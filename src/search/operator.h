#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace fg {

// The operators that an index serves. The numbers are their strategies in the operator classes,
// which are stored, so a new one goes last.
enum class Operator : uint16_t {
  usual = 1,
  h,
  wasserstein,
  diagonal,
  fuzzy,
  cosine,
  cityblock,
  within,  // value <@ ball, which face_within becomes
  inner_product,
  sealed,  // the probe names the distance
};

inline constexpr std::array<std::string_view, 10> kSymbols{"<->", "<^>", "<~>", "</>", "<%>",
                                                           "<=>", "<+>", "<@",  "<#>", "<&>"};

inline std::string_view symbol_of(Operator op) { return kSymbols.at(static_cast<size_t>(op) - 1); }

// The distances.
inline std::span<const Operator> operators_of(bool faces) {
  using enum Operator;
  static constexpr std::array kOfFaces{usual, h, wasserstein, diagonal, fuzzy};
  static constexpr std::array kOfVectors{usual, fuzzy, cosine, cityblock, inner_product};
  return faces ? std::span<const Operator>(kOfFaces) : kOfVectors;
}

// A bound is lowered by this share, which covers its own rounding and the distance's, on any
// processor. The executor rejects a bound above the true distance.
inline constexpr float kBoundMargin = 0.003F;

}  // namespace fg
