#pragma once

#include <array>
#include <bit>
#include <span>

namespace fg {

using Vector3 = std::array<double, 3>;

// A Gaussian in three variables. T is a number, or vector lanes with a Gaussian in each.
template <class T>
struct BasicGaussian {
  std::array<T, 3> mean;
  std::array<T, 6> covariance;  // s11, s12, s13, s22, s23, s33

  static constexpr int kNumbers = 9;
  T& operator[](int i) { return i < 3 ? mean[i] : covariance[i - 3]; }
  const T& operator[](int i) const { return i < 3 ? mean[i] : covariance[i - 3]; }

  static BasicGaussian from(std::span<const T, kNumbers> n) {
    return {{n[0], n[1], n[2]}, {n[3], n[4], n[5], n[6], n[7], n[8]}};
  }
  std::array<T, kNumbers> numbers() const { return std::bit_cast<std::array<T, kNumbers>>(*this); }

  std::span<const std::byte> bytes() const { return std::as_bytes(std::span(this, 1)); }

  template <class Other>
  BasicGaussian<Other> as() const {
    BasicGaussian<Other> converted{};
    for (int i = 0; i < kNumbers; ++i) converted[i] = static_cast<Other>((*this)[i]);
    return converted;
  }

  auto operator<=>(const BasicGaussian&) const = default;
};

using Gaussian = BasicGaussian<double>;

inline int compare(const Gaussian& a, const Gaussian& b) {
  return a < b ? -1 : static_cast<int>(b < a);
}

// Why these numbers are not a Gaussian, or null if they are one.
const char* defect_of(const Gaussian& gaussian);

// Throws for a defect, and turns -0 into 0 so that equal values have equal bytes.
Gaussian validated(Gaussian gaussian);

// The covariance is a 3×3 matrix or its upper triangle, row after row.
Gaussian gaussian_from_moments(std::span<const double> mean, std::span<const double> covariance);
std::array<double, 9> covariance_matrix(const Gaussian& gaussian);

double entropy(const Gaussian& gaussian);
double density(const Gaussian& gaussian, const Vector3& x);
double mean_norm(const Gaussian& gaussian);        // √(μᵀΣ⁻¹μ)
double covariance_norm(const Gaussian& gaussian);  // Frobenius

// The maximum-likelihood fit to a stream of points.
class GaussianFit {
 public:
  void add(const Vector3& point);
  void merge(const GaussianFit& other);
  double count() const { return count_; }

  // Not validated: without a ridge on its diagonal, the covariance may be singular.
  Gaussian result(double ridge = 0) const;
  Gaussian validated_result() const;

 private:
  double count_ = 0;
  Vector3 mean_{};
  std::array<double, 6> scatter_{};
};

}  // namespace fg
