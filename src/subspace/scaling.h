#pragma once

#include "subspace/products.h"

namespace fg {

// Classical scaling of some landmarks into the plane, where any other point can then be placed by
// its distances from them (de Silva and Tenenbaum, 2004).
class Scaling {
 public:
  explicit Scaling(const RowMatrix<double>& squared_distances);

  Eigen::Vector2d place(const Eigen::VectorXd& squared_distances) const {
    return axes_ * (means_ - squared_distances) / 2;
  }

 private:
  Eigen::VectorXd means_;
  Eigen::Matrix<double, 2, Eigen::Dynamic> axes_;
};

}  // namespace fg
