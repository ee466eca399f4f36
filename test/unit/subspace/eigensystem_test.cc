#include "subspace/eigensystem.h"

#include <gtest/gtest.h>

#include "support/every_target.h"
#include "support/random_values.h"

namespace fg {
namespace {

// The leading two of a matrix with these eigenvalues, which are in order, must be the first two.
void check_leading(const Eigen::VectorXd& values) {
  const Eigen::Index n = values.size();
  RandomValues random(n);
  const RowMatrix<double> axes =
      eigensystem(RowMatrix<double>::NullaryExpr(n, n, [&] { return random.normal(); })).vectors;
  const RowMatrix<double> columns = axes.transpose();
  const auto matrix =
      dot_products<double>(RowMatrix<double>(columns * values.asDiagonal()), columns);

  const Eigensystem found = leading_eigensystem(matrix, 2);
  const double tolerance = 1e-8 * values.cwiseAbs().maxCoeff();
  ASSERT_EQ(found.values.size(), std::min<Eigen::Index>(n, 2));
  for (Eigen::Index i = 0; i < found.values.size(); ++i) {
    const auto vector = found.vectors.row(i);
    EXPECT_NEAR(found.values[i], values[i], tolerance);
    EXPECT_LE((dot_products<double>(vector, matrix) - values[i] * vector).norm(), tolerance);
    EXPECT_NEAR(vector.dot(found.vectors.row(0)), i == 0 ? 1 : 0, 1e-9);
  }
}

TEST(Eigensystem, RebuildsItsMatrixOnEveryTarget) {
  RandomValues random(1);
  for (const int n : {1, 2, 3, 16, 45}) {
    for (const int rank : {1, n}) {
      const RowMatrix<double> factor =
          RowMatrix<double>::NullaryExpr(n, rank, [&] { return random.normal(); });
      const RowMatrix<double> matrix =
          factor * factor.transpose() - RowMatrix<double>::Identity(n, n);
      on_every_target([&] {
        const auto [values, vectors] = eigensystem(matrix);
        const RowMatrix<double> scaled = values.asDiagonal() * vectors;
        EXPECT_TRUE(matrix.isApprox(vectors.transpose() * scaled, 1e-13)) << n;
        EXPECT_TRUE(vectors.isUnitary(1e-13)) << n;
        EXPECT_EQ(eigensystem(matrix, 1).vectors, vectors.topRows(1));
      });
    }
  }
}

TEST(LeadingEigensystem, FindsTheLargestAmongCloseOnes) {
  for (const int n : {1, 2, 3, 17, 150}) check_leading(Eigen::VectorXd::LinSpaced(n, 1e30, 9e29));
}

TEST(LeadingEigensystem, IsNotDrawnToLargeNegativeOnes) {
  check_leading(Eigen::VectorXd::LinSpaced(100, 1, -50));
}

TEST(LeadingEigensystem, FindsEqualOnesAndZeros) {
  for (const int rank : {0, 1, 2, 5, 100}) {
    Eigen::VectorXd values = Eigen::VectorXd::Zero(100);
    values.head(rank).setConstant(3);
    check_leading(values);
  }
}

}  // namespace
}  // namespace fg
