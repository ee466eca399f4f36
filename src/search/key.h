#pragma once

// A key is a face or a vector in one byte a number, with enough about the rounding to bound any
// distance from below. Each key has its own scale, so keys need no training and assume no range.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "gaussian/face.h"
#include "subspace/vector.h"

namespace fg {

// Wider vectors are summed in runs of equal length, which can only shrink a distance.
inline constexpr size_t kMaxKeyWidth = 4096;
inline constexpr size_t kMaxTreeKeyWidth = 1024;  // GiST needs several on a page

// Values of different kinds cannot be compared, but may share an index.
struct KeyKind {
  uint32_t identity = 0;  // a checksum of the recipe, or of the model and the length
  uint16_t width = 0;
  uint16_t is_face = 0;

  auto operator<=>(const KeyKind&) const = default;
};

// What turns the codes back into numbers. T is float, or Lanes for many keys.
template <class T>
struct BasicScales {
  T error;  // at least the Euclidean length of what rounding lost; infinite if nothing is known
  T inverse_norm;
  T step;  // of a vector's codes, or of a face's means

  // A vector's offset, or the step of a face's covariances.
  T second;

  // Faces only: at least the Mahalanobis length of any landmark's lost mean.
  T slack;
};
using Scales = BasicScales<float>;

// A face's codes are the columns of its tangent coordinates, and these first ones are the means.
inline constexpr size_t kMeanCodes = size_t{3} * kLandmarks;

// The most by which a landmark's computed logarithm is off, in a face that has a bounded key.
inline constexpr float kTangentError = 0.004F;
// Each number is off by half a step at most, and so a landmark's mean and logarithm by these.
inline constexpr float kMeanSlackInSteps = 0.87F;
inline constexpr float kLeastMeanSlack = 2e-4F;
inline constexpr float kLogSlackInSteps = 1.23F;
// kTangentError over 25 landmarks, and doubled since it also moves their norm.
inline constexpr float kFaceTangentError = 2 * 5 * kTangentError;

struct KeyView {
  KeyKind kind;
  Scales scales;
  const int8_t* codes;

  bool is_bounded() const;

  // The numbers that the codes stand for: its place in the space in which keys are clustered.
  void decode(std::span<float> point) const;
};

struct Key {
  KeyKind kind;
  Scales scales{};
  std::vector<int8_t> codes;

  static Key copy_of(const KeyView& key) {
    return {key.kind, key.scales, {key.codes, key.codes + key.kind.width}};
  }

  // NOLINTNEXTLINE(google-explicit-constructor): as a string converts to its view
  operator KeyView() const { return {kind, scales, codes.data()}; }
};

// A value before it is rounded.
struct KeyPoint {
  KeyKind kind;
  std::vector<float> numbers;
  double inverse_norm = 0;  // of the whole value
  size_t run = 1;           // how many of the value's numbers each one sums
  bool is_bounded = true;   // false if it is too extreme for the bounds' float arithmetic
};

// Of a face's key.
Recipe recipe_of(KeyKind kind);

KeyPoint point_of(const Face& face);
KeyPoint point_of(const VectorView& vector, size_t most_width);
KeyPoint point_of(const KeyView& key);

// For a place between keys, such as a cluster's centre.
KeyPoint point_at(KeyKind kind, std::span<const float> numbers);

Key key_of(const Face& face);
Key key_of(const VectorView& vector, size_t most_width = kMaxKeyWidth);
Key key_of(const KeyPoint& point);

}  // namespace fg
