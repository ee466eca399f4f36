#pragma once

#include "subspace/products.h"

namespace fg {

struct Eigensystem {
  Eigen::VectorXd values;     // largest first
  RowMatrix<double> vectors;  // one a row
};

// Of a symmetric matrix, of which only the lower triangle is read. This is the algorithm of Eigen's
// solver, put together from its parts because that one cannot be cancelled and may run for minutes.
Eigensystem eigensystem(RowMatrix<double> symmetric);

// The first `count` of the same, if there are so many, in far less time than all take.
// The whole matrix is read.
Eigensystem leading_eigensystem(RowMatrix<double> symmetric, Eigen::Index count);

}  // namespace fg
