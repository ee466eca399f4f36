#pragma once

#include "subspace/products.h"

namespace fg {

struct Eigensystem {
  Eigen::VectorXd values;     // largest first
  RowMatrix<double> vectors;  // one a row
};

// Of a symmetric matrix, of which only the lower triangle is read: all values, and the first so
// many vectors. Unlike Eigen's solver it can be cancelled, and picks its vector target at run time.
Eigensystem eigensystem(RowMatrix<double> symmetric, Eigen::Index vectors = PTRDIFF_MAX);

// The first `count` of the same, if there are so many, in far less time than all take.
// The whole matrix is read.
Eigensystem leading_eigensystem(RowMatrix<double> symmetric, Eigen::Index count);

}  // namespace fg
