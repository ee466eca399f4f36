#include "subspace/vector_distance.h"

#include <algorithm>
#include <cmath>

#include "base/names.h"
#include "subspace/vector_kernels.h"

namespace fg {
namespace {

using Numbers = std::span<const float>;

// Whether a sum of floats is far from having overflowed or lost terms to underflow.
bool is_safe(double sum) { return sum > 0x1p-80 && sum < 0x1p100; }

template <auto kSum>
double accurate(Numbers a, Numbers b) {
  const double sum = (sums_in_floats().*kSum)(a, b);
  return is_safe(sum) ? sum : (sums_in_doubles().*kSum)(a, b);
}

double inverse_root(double squares) { return squares > 0 ? 1 / std::sqrt(squares) : 0; }

double cosine(Numbers a, Numbers b) {
  const auto from = [](const VectorSums::Products& p) { return 1 - p.ab / std::sqrt(p.aa * p.bb); };
  // Between nearly parallel vectors, the subtraction leaves too few of a float's digits.
  constexpr double kLeastInFloats = 0.01;
  if (const auto p = sums_in_floats().products(a, b); is_safe(p.aa) && is_safe(p.bb)) {
    if (const double fast = from(p); fast >= kLeastInFloats) return std::min(fast, 2.0);
  }
  const auto p = sums_in_doubles().products(a, b);
  if (p.aa == 0 || p.bb == 0) return p.aa == p.bb ? 0 : 1;
  return std::clamp(from(p), 0.0, 2.0);
}

double inner_product(Numbers a, Numbers b) {
  const auto p = sums_in_floats().products(a, b);
  return is_safe(p.aa) && is_safe(p.bb) ? p.ab : sums_in_doubles().products(a, b).ab;
}

// (Σ|a·scale_a − b·scale_b|ᵖ / divisor)^(1/p)
double minkowski(Numbers a, Numbers b, double p, double scale_a, double scale_b, double divisor) {
  if (p == 3)
    return std::cbrt(sums_in_doubles().cubed_differences(a, b, scale_a, scale_b) / divisor);
  if (!(p > 0)) throw Error(Fault::argument, "p must be positive, not {}", p);
  const auto gap = [&](size_t i) { return std::abs(a[i] * scale_a - b[i] * scale_b); };
  double largest = 0;
  for (size_t i = 0; i < a.size(); ++i) largest = std::max(largest, gap(i));
  if (largest == 0) return 0;
  double powers = 0;  // relative to the largest, so that no p overflows
  for (size_t i = 0; i < a.size(); ++i) powers += std::pow(gap(i) / largest, p);
  return largest * std::pow(powers / divisor, 1 / p);
}

// Memberships differ by half as much as the unit vectors do.
double fuzzy(Numbers a, Numbers b, double p) {
  const auto count = static_cast<double>(a.size());
  const VectorSums& floats = sums_in_floats();
  if (const auto sums = floats.products(a, b); p == 3 && is_safe(sums.aa) && is_safe(sums.bb)) {
    constexpr double kLeastInFloats = 1e-6;
    const double cubes =
        floats.cubed_differences(a, b, inverse_root(sums.aa), inverse_root(sums.bb));
    if (cubes >= kLeastInFloats) return std::cbrt(cubes / count) / 2;
  }
  return minkowski(a, b, p, inverse_norm(a), inverse_norm(b), count) / 2;
}

struct FuzzyPair {
  double similarity, dissimilarity;
};

// Applying S ← S/(2 − S) doubles the odds D/S.
FuzzyPair fuzzy_pair(const VectorView& a, const VectorView& b, double p, int n) {
  if (n < 0) throw Error(Fault::argument, "n must not be negative");
  const double dissimilarity = std::min(distance(VectorMeasure::fuzzy, a, b, p), 1.0);
  if (n == 0) return {1 - dissimilarity, dissimilarity};
  const double odds = std::ldexp(dissimilarity / (1 - dissimilarity), n);
  return {1 / (1 + odds), 1 / (1 + 1 / odds)};
}

}  // namespace

VectorMeasure vector_measure_named(std::string_view name) {
  static constexpr std::array<std::string_view, 9> kNames{
      "euclidean", "squared",   "cityblock",
      "minkowski", "chebyshev", "cosine",
      "canberra",  "fuzzy",     "negative_inner_product"};
  return named<VectorMeasure>("measure", kNames, name);
}

double distance(VectorMeasure measure, const VectorView& a, const VectorView& b, double p) {
  require_comparable(a, b);
  const Numbers x = a.numbers;
  const Numbers y = b.numbers;
  switch (measure) {
    case VectorMeasure::euclidean:
      return std::sqrt(accurate<&VectorSums::squared_differences>(x, y));
    case VectorMeasure::squared: return accurate<&VectorSums::squared_differences>(x, y);
    case VectorMeasure::cityblock: return accurate<&VectorSums::absolute_differences>(x, y);
    case VectorMeasure::minkowski: return minkowski(x, y, p, 1, 1, 1);
    case VectorMeasure::chebyshev: return sums_in_doubles().largest_difference(x, y);
    case VectorMeasure::cosine: return cosine(x, y);
    case VectorMeasure::canberra: return sums_in_doubles().relative_differences(x, y);
    case VectorMeasure::negative_inner_product: return 0 - inner_product(x, y);
    case VectorMeasure::fuzzy: break;
  }
  return fuzzy(x, y, p);
}

double fuzzy_similarity(const VectorView& a, const VectorView& b, double p, int n) {
  return fuzzy_pair(a, b, p, n).similarity;
}

double fuzzy_dissimilarity(const VectorView& a, const VectorView& b, double p, int n) {
  return fuzzy_pair(a, b, p, n).dissimilarity;
}

Vector fuzzy_membership(const VectorView& vector) {
  const double scale = inverse_norm(vector.numbers);
  Vector memberships{"", std::vector<float>(vector.size())};
  std::ranges::transform(vector.numbers, memberships.numbers.begin(),
                         [&](float x) { return static_cast<float>((1 + x * scale) / 2); });
  return memberships;
}

double norm(Numbers numbers) { return std::sqrt(sums_in_doubles().products(numbers, numbers).aa); }

double inverse_norm(Numbers numbers) {
  return inverse_root(sums_in_doubles().products(numbers, numbers).aa);
}

}  // namespace fg
