#pragma once

#include <optional>

#include "subspace/products.h"

namespace fg {

struct Discriminants {
  RowMatrix<double> axes;  // best first; they give the shrunk pooled covariance unit variance
  double shrinkage;
};

// Fisher's axes in the principal components' space, where the total scatter is the diagonal
// `scatter`. Each class has a row of `means` and a size. An empty shrinkage is chosen from the
// data.
Discriminants discriminants(const Eigen::VectorXd& scatter, const RowMatrix<double>& means,
                            const Eigen::VectorXd& sizes, std::optional<double> shrinkage);

}  // namespace fg
