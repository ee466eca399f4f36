#pragma once

#include <array>
#include <cstdint>

#include "gaussian/face.h"

namespace fg {

// What is kept of a whitened landmark.
template <class T>
struct Outline {
  std::array<T, 3> mean;
  T bluntness;  // the least that its metric stretches a length
  T size;       // twice its logarithm's tangent coordinate along the identity
};

// A probe's also has its factored covariance.
template <class T>
struct SieveLandmark {
  Outline<T> outline;
  T l21, l31, l32;
  std::array<T, 3> inverse_pivot;
};

inline constexpr size_t kSieveRows = 32;
using SieveFace = std::array<SieveLandmark<float>, kLandmarks>;
struct alignas(64) SieveBlock : std::array<Outline<std::array<float, kSieveRows>>, kLandmarks> {};

// A radius, in the form that sift takes.
float sieve_limit(double radius);

// A bit for each row that may be within the radius by `<->`. docs/index_design.md has the bound.
uint32_t sift(const SieveFace& probe, const SieveBlock& rows, float limit);

}  // namespace fg
