#pragma once

// The three loops in which an eigensystem spends its time, on the best vector target.

#include <array>
#include <span>

#include "subspace/products.h"

namespace fg {

// I − strength·m·mᵀ, on the last numbers of a vector.
struct Reflection {
  std::span<const double> mirror;
  double strength;
};

// Reflects the last rows and columns of a symmetric matrix, of which it keeps the upper triangle.
void reflect_both_sides(const Reflection& reflection, RowMatrix<double>& upper);

// Several vectors side by side.
struct alignas(64) Strip : std::array<double, 16> {};

void reflect(const Reflection& reflection, std::span<Strip> vectors);

// Turns each pair of neighbouring numbers, from the last pair to the first. An angle is given by
// the tangent of its half.
void rotate_backwards(std::span<const double> angles, std::span<Strip> vectors);

}  // namespace fg
