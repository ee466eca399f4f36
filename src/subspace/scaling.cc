#include "subspace/scaling.h"

#include "subspace/eigensystem.h"

namespace fg {

Scaling::Scaling(const RowMatrix<double>& squared_distances)
    : means_(squared_distances.rowwise().mean()) {
  const RowMatrix<double> centred =
      (squared_distances.colwise() - means_).rowwise() - means_.transpose();
  const Eigensystem system = leading_eigensystem((centred.array() + means_.mean()) / -2, 2);
  axes_.setZero(2, means_.size());
  for (Eigen::Index i = 0; i < system.values.size(); ++i) {
    // Points on a line have only rounding along a second axis.
    if (system.values[i] <= 1e-6 * system.values[0]) break;
    const auto axis = system.vectors.row(i);
    axes_.row(i) =
        axis / std::copysign(std::sqrt(system.values[i]), axis.maxCoeff() + axis.minCoeff());
  }
}

}  // namespace fg
