#include "subspace/eigensystem.h"

#include <Eigen/Householder>
#include <algorithm>
#include <limits>
#include <numeric>
#include <random>

#include "base/cancel.h"
#include "base/error.h"
#include "subspace/eigen_kernels.h"

namespace fg {
namespace {

using Eigen::Index;

// A symmetric matrix is reflected into a tridiagonal one, which is rotated into a diagonal one.
// Both kinds of step are kept, so that only the eigenvectors that are wanted need be made.
class Diagonalisation {
 public:
  // From its upper triangle, which must be scaled so that its largest entry is about 1.
  explicit Diagonalisation(RowMatrix<double> upper)
      : mirrors_(std::move(upper)), strengths_(mirrors_.rows()), beside_(mirrors_.rows()) {
    for (Index i = 0; i + 1 < size(); ++i) {
      allow_cancel();
      mirrors_.row(i).tail(size() - i - 1).makeHouseholderInPlace(strengths_[i], beside_[i]);
      mirrors_(i, i + 1) = 1;
      reflect_both_sides(reflection(i), mirrors_);
    }
    values_ = mirrors_.diagonal();
    rotate_until_diagonal();
  }

  const Eigen::VectorXd& values() const { return values_; }

  RowMatrix<double> vectors(std::span<const Index> wanted) const {
    constexpr size_t kAtOnce = std::tuple_size_v<Strip::array>;
    RowMatrix<double> found(wanted.size(), size());
    for (size_t first = 0; first < wanted.size(); first += kAtOnce) {
      const size_t count = std::min(kAtOnce, wanted.size() - first);
      std::vector<Strip> strips(size());
      for (size_t k = 0; k < count; ++k) strips[wanted[first + k]][k] = 1;
      allow_cancel();
      for (size_t i = sweeps_.size(); i-- > 0;)
        rotate_backwards(sweeps_[i].angles, std::span(strips).subspan(sweeps_[i].start));
      allow_cancel();
      for (Index i = size() - 2; i >= 0; --i) reflect(reflection(i), strips);
      for (Index i = 0; i < size(); ++i) {
        for (size_t k = 0; k < count; ++k) found(static_cast<Index>(first + k), i) = strips[i][k];
      }
    }
    return found;
  }

 private:
  struct Sweep {
    Index start;
    std::vector<double> angles;
  };

  Index size() const { return mirrors_.rows(); }
  Reflection reflection(Index i) const {
    return {{&mirrors_(i, i + 1), static_cast<size_t>(size() - i - 1)}, strengths_[i]};
  }

  void rotate_until_diagonal() {
    const auto is_coupled = [&](Index i) {
      return std::abs(beside_[i]) > std::numeric_limits<double>::epsilon();
    };
    for (Index end = size() - 1; end > 0;) {
      if (!is_coupled(end - 1)) {
        --end;
        continue;
      }
      allow_cancel();
      if (std::ssize(sweeps_) > 30 * size())
        throw Error(Fault::value, "the eigenvalues did not converge");
      Index start = end - 1;
      while (start > 0 && is_coupled(start - 1)) --start;
      sweeps_.push_back({start, sweep_between(start, end)});
    }
  }

  // One implicit QR step, with Wilkinson's shift.
  std::vector<double> sweep_between(Index start, Index end) {
    Eigen::VectorXd& d = values_;
    Eigen::VectorXd& e = beside_;
    const double half_gap = (d[end - 1] - d[end]) / 2;
    const double shift =
        d[end] - e[end - 1] * e[end - 1] /
                     (half_gap + std::copysign(std::hypot(half_gap, e[end - 1]), half_gap));
    std::vector<double> angles(end - start);
    double kept = d[start] - shift;
    double bulge = e[start];
    for (Index i = start; i < end && bulge != 0; ++i) {
      const double length = std::copysign(std::hypot(kept, bulge), kept);
      const double c = kept / length;
      const double s = bulge / length;
      angles[i - start] = s / (1 + c);
      if (i > start) e[i - 1] = length;
      const double mixed = s * (d[i + 1] - d[i]) + 2 * c * e[i];
      d[i] += s * mixed;
      d[i + 1] -= s * mixed;
      kept = e[i] = c * mixed - e[i];
      if (i + 1 == end) break;
      bulge = s * e[i + 1];
      e[i + 1] *= c;
    }
    return angles;
  }

  RowMatrix<double> mirrors_;  // each to the right of the diagonal
  Eigen::VectorXd strengths_;
  Eigen::VectorXd beside_;
  Eigen::VectorXd values_;
  std::vector<Sweep> sweeps_;
};

// Makes the largest entry 1, and returns what it was.
double scale_down(RowMatrix<double>& matrix) {
  const double scale = std::max(matrix.cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
  matrix /= scale;
  return scale;
}

}  // namespace

Eigensystem eigensystem(RowMatrix<double> symmetric, Index vectors) {
  symmetric.transposeInPlace();
  symmetric.triangularView<Eigen::StrictlyLower>().setZero();
  const double scale = scale_down(symmetric);
  const Diagonalisation found(std::move(symmetric));

  std::vector<Index> order(found.values().size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater{}, [&](Index i) { return found.values()[i]; });
  return {scale * found.values()(order),
          found.vectors(std::span(order).first(std::min(vectors, std::ssize(order))))};
}

// Block Lanczos: one chain of products for each wanted eigenvalue, since they may be equal.
Eigensystem leading_eigensystem(RowMatrix<double> symmetric, Index count) {
  const Index n = symmetric.rows();
  count = std::min(count, n);
  const double scale = scale_down(symmetric);
  std::mt19937 engine;
  const auto noise = [&] { return std::uniform_real_distribution(-1e-12, 1e-12)(engine); };
  RowMatrix<double> basis(n, n);
  RowMatrix<double> images(n, n);
  for (Index size = 0;;) {
    for (const Index end = std::min(n, size + size / 2 + 8 * count); size < end; ++size) {
      // Noise starts a chain, and carries on one that has run out of directions.
      Eigen::RowVectorXd next = Eigen::RowVectorXd::NullaryExpr(n, noise);
      if (size >= count) next += images.row(size - count);
      for (int pass = 0; pass < 3; ++pass)
        next -= next * basis.topRows(size).transpose() * basis.topRows(size);
      basis.row(size) = next.normalized();
      images.row(size) = dot_products<double>(basis.row(size), symmetric);
    }
    const Eigensystem within =
        eigensystem(dot_products<double>(basis.topRows(size), images.topRows(size)));
    const auto mixed = [&](const RowMatrix<double>& rows) {
      return dot_products<double>(within.vectors.topRows(count),
                                  RowMatrix<double>(rows.topRows(size).transpose()));
    };
    const Eigensystem found{within.values.head(count), mixed(basis)};
    // Evaluated first: Eigen 3.4.0 can get the norm of an expression with this product wrong.
    const RowMatrix<double> stretched = found.values.asDiagonal() * found.vectors;
    if (size == n || (mixed(images) - stretched).norm() <= 1e-9)
      return {scale * found.values, found.vectors};
  }
}

}  // namespace fg
