#pragma once

#include <span>
#include <vector>

#include "subspace/eigensystem.h"

namespace fg {

// Rows on their way to a principal component analysis. While there are fewer rows than dimensions
// it keeps them, and works on their Gram matrix. After that it keeps only their scatter matrix.
class PrincipalComponents {
 public:
  explicit PrincipalComponents(Eigen::Index dimensions);

  void add(std::span<const float> row);

  // Takes no more rows after this. Returns the sum of squares along each axis that has any spread,
  // largest first. Only the first `axes` can then be used.
  Eigen::VectorXd solve(Eigen::Index axes);

  const Eigen::RowVectorXd& mean() const { return mean_; }

  // Each row of `weights` mixes the leading unit axes into one vector of the original space.
  RowMatrix<float> mixed_axes(const RowMatrix<double>& weights) const;

  // Offsets from the mean, along the first `count` axes.
  RowMatrix<double> coordinates(const RowMatrix<double>& offsets, Eigen::Index count) const;

 private:
  bool is_streaming() const { return scatter_.size() > 0; }
  void absorb_kept_rows();

  // Calls visit(first, block) with the kept rows' offsets from the mean, some columns at a time.
  template <class Visit>
  void for_each_block(Visit visit) const;

  Eigen::Index dimensions_;
  std::vector<Eigen::RowVectorXf> kept_;
  double absorbed_ = 0;
  Eigen::RowVectorXd mean_;
  RowMatrix<double> scatter_;

  // The unit axes if streamed. Otherwise, the weights that make each from the centred kept rows.
  RowMatrix<double> axes_;
};

}  // namespace fg
