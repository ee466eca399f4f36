#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace fg {

// The distance operators. The numbers are their strategies in the operator classes.
enum class Operator : uint16_t {
  usual = 1,        // <->
  h = 2,            // <^>
  wasserstein = 3,  // <~>
  diagonal = 4,     // </>
  fuzzy = 5,        // <%>
  cosine = 6,       // <=>
  cityblock = 7,    // <+>
};

inline std::span<const Operator> operators_of(bool faces) {
  using enum Operator;
  static constexpr std::array kOfFaces{usual, h, wasserstein, diagonal, fuzzy};
  static constexpr std::array kOfVectors{usual, fuzzy, cosine, cityblock};
  return faces ? std::span<const Operator>(kOfFaces) : kOfVectors;
}

// A bound is lowered by this share, which covers its own rounding and the distance's, on any
// processor. The executor rejects a bound above the true distance.
inline constexpr float kBoundMargin = 0.003F;

}  // namespace fg
