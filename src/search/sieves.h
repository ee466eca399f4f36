#pragma once

#include <functional>
#include <span>

#include "search/face_sieve_kernel.h"
#include "subspace/products.h"
#include "subspace/vector.h"

namespace fg {

// Finds the pairs of a probe and a row that are within a radius, at a few nanoseconds for each
// other pair. The rows must outlive it.
template <class Value>
class Sieve;

// Both are given a probe's place and a row's. A pair that is not wanted is not measured.
using IsWanted = std::function<bool(size_t probe, size_t row)>;
using TakePair = std::function<void(size_t probe, size_t row)>;

template <>
class Sieve<Face> {
 public:
  Sieve(std::span<const Face> rows, double radius);

  // Among the first `count` rows, and perhaps a few more.
  void find_pairs(std::span<const Face> probes, size_t count, const IsWanted& is_wanted,
                  const TakePair& take) const;

 private:
  std::span<const Face> rows_;
  double radius_;
  std::vector<SieveBlock> blocks_;
};

template <>
class Sieve<Vector> {
 public:
  Sieve(std::span<const Vector> rows, double radius);

  void find_pairs(std::span<const Vector> probes, size_t count, const IsWanted& is_wanted,
                  const TakePair& take) const;

 private:
  struct Centred {
    RowMatrix<float> numbers;
    Eigen::VectorXf half_squares;  // a little too small
  };
  Centred centred(std::span<const Vector> vectors) const;

  std::span<const Vector> rows_;
  double radius_;
  Centred centred_;
};

}  // namespace fg
