#pragma once

#include <string_view>

#include "subspace/vector.h"

namespace fg {

enum class VectorMeasure {
  euclidean,
  squared,
  cityblock,
  minkowski,
  chebyshev,
  cosine,
  canberra,
  fuzzy,
  negative_inner_product,
};

VectorMeasure vector_measure_named(std::string_view name);

inline constexpr double kUsualPower = 3;

// Exactly symmetric, never NaN, and but for the product exactly 0 for equal values. Only minkowski
// and fuzzy use `p`.
double distance(VectorMeasure measure, const VectorView& a, const VectorView& b,
                double p = kUsualPower);

// The n-th pair of El-Sayed and Hamed's family. Both add up to 1, and n changes no ranking.
double fuzzy_similarity(const VectorView& a, const VectorView& b, double p, int n);
double fuzzy_dissimilarity(const VectorView& a, const VectorView& b, double p, int n);

// (1 + x/‖x‖) / 2
Vector fuzzy_membership(const VectorView& vector);

double norm(std::span<const float> numbers);

// 1/‖x‖, or 0 for a zero vector.
double inverse_norm(std::span<const float> numbers);

}  // namespace fg
