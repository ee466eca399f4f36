#include "subspace/eigen_kernels.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subspace/eigen_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, 8>;
using Doubles = hn::Vec<Tag>;
constexpr size_t kLanes = hn::MaxLanes(Tag{});
constexpr size_t kParts = sizeof(Strip) / sizeof(double) / kLanes;

HWY_INLINE Doubles all(double number) { return hn::Set(Tag{}, number); }
HWY_INLINE Doubles load(const double* numbers) { return hn::LoadU(Tag{}, numbers); }
HWY_INLINE void store(Doubles vector, double* numbers) { hn::StoreU(vector, Tag{}, numbers); }

// Adds factor·row to `sums`, and returns row·other.
HWY_INLINE double add_and_dot(const double* row, double factor, double* sums, const double* other,
                              size_t size) {
  Doubles even = all(0);
  Doubles odd = even;
  size_t i = 0;
  for (; i + kLanes <= size; i += kLanes) {
    const Doubles part = load(row + i);
    even = std::exchange(odd, hn::MulAdd(part, load(other + i), even));
    store(hn::MulAdd(part, all(factor), load(sums + i)), sums + i);
  }
  double dot = hn::GetLane(hn::SumOfLanes(Tag{}, even + odd));
  for (; i < size; ++i) {
    dot += row[i] * other[i];
    sums[i] += factor * row[i];
  }
  return dot;
}

}  // namespace

HWY_FLATTEN void reflect_both_sides(const Reflection& reflection, RowMatrix<double>& upper) {
  const auto& [mirror, strength] = reflection;
  const size_t size = mirror.size();
  const auto from_diagonal = [&](size_t i) {
    const auto place = static_cast<Eigen::Index>(upper.rows() - size + i);
    return &upper(place, place);
  };
  Eigen::VectorXd sums = Eigen::VectorXd::Zero(static_cast<Eigen::Index>(size));
  double* image = sums.data();
  for (size_t i = 0; i < size; ++i) {
    const double* row = from_diagonal(i);
    image[i] += row[0] * mirror[i] +
                add_and_dot(row + 1, mirror[i], image + i + 1, mirror.data() + i + 1, size - i - 1);
  }
  const auto whole_mirror = Eigen::VectorXd::Map(mirror.data(), sums.size());
  sums *= strength;
  sums -= strength / 2 * sums.dot(whole_mirror) * whole_mirror;
  // Backwards, since the last rows are still in the cache.
  for (size_t i = size; i-- > 0;) {
    double* row = from_diagonal(i) - i;
    const double own_mirror = mirror[i];
    const double own_image = image[i];
    size_t k = i;
    for (; k + kLanes <= size; k += kLanes)
      store(load(row + k) - all(own_mirror) * load(image + k) - all(own_image) * load(&mirror[k]),
            row + k);
    for (; k < size; ++k) row[k] -= own_mirror * image[k] + own_image * mirror[k];
  }
}

HWY_FLATTEN void reflect(const Reflection& reflection, std::span<Strip> vectors) {
  const auto& [mirror, strength] = reflection;
  vectors = vectors.last(mirror.size());
  Doubles along[kParts];  // NOLINT(modernize-avoid-c-arrays): std::array drops the alignment
  for (Doubles& part : along) part = all(0);
  for (size_t i = 0; i < mirror.size(); ++i) {
#pragma GCC unroll 16
    for (size_t k = 0; k < kParts; ++k) along[k] += all(mirror[i]) * load(&vectors[i][k * kLanes]);
  }
  for (size_t i = 0; i < mirror.size(); ++i) {
    const Doubles factor = all(strength * mirror[i]);
#pragma GCC unroll 16
    for (size_t k = 0; k < kParts; ++k)
      store(load(&vectors[i][k * kLanes]) - factor * along[k], &vectors[i][k * kLanes]);
  }
}

HWY_FLATTEN void rotate_backwards(std::span<const double> angles, std::span<Strip> vectors) {
  Doubles carried[kParts];  // NOLINT(modernize-avoid-c-arrays): std::array drops the alignment
  for (size_t k = 0; k < kParts; ++k) carried[k] = load(&vectors[angles.size()][k * kLanes]);
  for (size_t i = angles.size(); i-- > 0;) {
    const double twice = 2 / (1 + angles[i] * angles[i]);
    const Doubles cosine = all(twice - 1);
    const Doubles sine = all(twice * angles[i]);
#pragma GCC unroll 16
    for (size_t k = 0; k < kParts; ++k) {
      const Doubles first = load(&vectors[i][k * kLanes]);
      store(hn::MulAdd(cosine, carried[k], sine * first), &vectors[i + 1][k * kLanes]);
      carried[k] = hn::NegMulAdd(sine, carried[k], cosine * first);
    }
  }
  for (size_t k = 0; k < kParts; ++k) store(carried[k], &vectors[0][k * kLanes]);
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(reflect_both_sides);
HWY_EXPORT(reflect);
HWY_EXPORT(rotate_backwards);

void reflect_both_sides(const Reflection& reflection, RowMatrix<double>& upper) {
  HWY_DYNAMIC_DISPATCH(reflect_both_sides)(reflection, upper);
}

void reflect(const Reflection& reflection, std::span<Strip> vectors) {
  HWY_DYNAMIC_DISPATCH(reflect)(reflection, vectors);
}

void rotate_backwards(std::span<const double> angles, std::span<Strip> vectors) {
  HWY_DYNAMIC_DISPATCH(rotate_backwards)(angles, vectors);
}

}  // namespace fg
#endif
