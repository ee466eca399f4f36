#include "subspace/eigensystem.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <limits>
#include <numeric>
#include <random>

#include "base/cancel.h"
#include "base/error.h"

namespace fg {
namespace {

using Eigen::Index;

// The matrix is basis·T·basisᵀ, for the tridiagonal T.
struct Tridiagonal {
  Eigen::VectorXd diagonal;
  Eigen::VectorXd beside;
  Eigen::MatrixXd basis;
};

Tridiagonal tridiagonal(RowMatrix<double> a) {
  const Index n = a.rows();
  Tridiagonal t{{}, Eigen::VectorXd::Zero(n), Eigen::MatrixXd::Identity(n, n)};
  Eigen::VectorXd strengths(n);
  for (Index i = 0; i + 1 < n; ++i) {
    allow_cancel();
    const Index rest = n - i - 1;
    a.col(i).tail(rest).makeHouseholderInPlace(strengths[i], t.beside[i]);
    Eigen::VectorXd mirror = a.col(i).tail(rest);
    mirror[0] = 1;
    auto remainder = a.bottomRightCorner(rest, rest).selfadjointView<Eigen::Lower>();
    Eigen::VectorXd image = remainder * (strengths[i] * mirror);
    image -= strengths[i] / 2 * image.dot(mirror) * mirror;
    remainder.rankUpdate(mirror, image, -1);
  }
  t.diagonal = a.diagonal();
  Eigen::VectorXd workspace(n);
  for (Index i = n - 2; i >= 0; --i) {
    allow_cancel();
    const Index rest = n - i - 1;
    const Eigen::VectorXd mirror = a.col(i).tail(rest - 1);
    t.basis.bottomRightCorner(rest, rest)
        .applyHouseholderOnTheLeft(mirror, strengths[i], workspace.data());
  }
  return t;
}

// The matrix must be scaled so that its largest entry is about 1.
void diagonalise(Tridiagonal& t) {
  const Index n = t.diagonal.size();
  const auto is_coupled = [&](Index i) {
    return std::abs(t.beside[i]) > std::numeric_limits<double>::epsilon();
  };
  for (Index end = n - 1, steps = 0; end > 0;) {
    if (!is_coupled(end - 1)) {
      --end;
      continue;
    }
    allow_cancel();
    if (++steps > 30 * n) throw Error(Fault::value, "the eigenvalues did not converge");
    Index start = end - 1;
    while (start > 0 && is_coupled(start - 1)) --start;
    Eigen::internal::tridiagonal_qr_step<Eigen::ColMajor>(t.diagonal.data(), t.beside.data(), start,
                                                          end, t.basis.data(), n);
  }
}

// Makes the largest entry 1, and returns what it was.
double scale_down(RowMatrix<double>& matrix) {
  const double scale = std::max(matrix.cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
  matrix /= scale;
  return scale;
}

}  // namespace

Eigensystem eigensystem(RowMatrix<double> symmetric) {
  symmetric.triangularView<Eigen::StrictlyUpper>().setZero();
  const double scale = scale_down(symmetric);
  Tridiagonal t = tridiagonal(std::move(symmetric));
  diagonalise(t);

  std::vector<Index> order(t.diagonal.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](Index i) { return t.diagonal[i]; });
  return {scale * t.diagonal(order), t.basis(Eigen::all, order).transpose()};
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
