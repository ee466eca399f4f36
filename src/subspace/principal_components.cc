#include "subspace/principal_components.h"

#include <algorithm>

namespace fg {
namespace {

using Eigen::Index;

// Long enough to amortise a dot product's ends, and short enough to stay in cache.
constexpr Index kBlock = 256;

// An axis with less than this share of the first one's spread is rounding noise.
constexpr double kLeastSpread = 1e-12;

Eigen::RowVectorXd mean_of(const std::vector<Eigen::RowVectorXf>& rows) {
  Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(rows[0].size());
  for (const auto& row : rows) sum += row.cast<double>();
  return sum / static_cast<double>(rows.size());
}

}  // namespace

PrincipalComponents::PrincipalComponents(Index dimensions)
    : dimensions_(dimensions), mean_(Eigen::RowVectorXd::Zero(dimensions)) {}

void PrincipalComponents::add(std::span<const float> row) {
  kept_.emplace_back(Eigen::Map<const Eigen::RowVectorXf>(row.data(), dimensions_));
  if (std::ssize(kept_) >= (is_streaming() ? kBlock : dimensions_)) absorb_kept_rows();
}

// Merges about the means, since raw sums of squares cancel when the rows lie far from 0.
void PrincipalComponents::absorb_kept_rows() {
  if (!is_streaming()) scatter_.setZero(dimensions_, dimensions_);
  if (kept_.empty()) return;
  const Index count = std::ssize(kept_);
  const Eigen::RowVectorXd kept_mean = mean_of(kept_);
  const double share = static_cast<double>(count) / (absorbed_ + static_cast<double>(count));

  RowMatrix<double> offsets(count + 1, dimensions_);
  for (Index i = 0; i < count; ++i) offsets.row(i) = kept_[i].cast<double>() - kept_mean;
  offsets.row(count) = std::sqrt(absorbed_ * share) * (kept_mean - mean_);
  const RowMatrix<double> columns = offsets.transpose();
  add_dot_products(columns, columns, scatter_);

  mean_ += share * (kept_mean - mean_);
  absorbed_ += static_cast<double>(count);
  kept_.clear();
}

template <class Visit>
void PrincipalComponents::for_each_block(Visit visit) const {
  for (Index first = 0; first < dimensions_; first += kBlock) {
    const Index width = std::min(kBlock, dimensions_ - first);
    RowMatrix<double> block(kept_.size(), width);
    for (Index i = 0; i < block.rows(); ++i) {
      block.row(i) = kept_[i].segment(first, width).cast<double>() - mean_.segment(first, width);
    }
    visit(first, block);
  }
}

Eigen::VectorXd PrincipalComponents::solve(Index axes) {
  if (is_streaming()) {
    absorb_kept_rows();
  } else {
    mean_ = mean_of(kept_);
    scatter_.setZero(std::ssize(kept_), std::ssize(kept_));
    for_each_block(
        [&](Index /*first*/, const auto& block) { add_dot_products(block, block, scatter_); });
  }
  const Eigensystem system = eigensystem(std::move(scatter_), axes);
  const Index rank = (system.values.array() > kLeastSpread * system.values[0]).count();
  axes_ = system.vectors.topRows(std::min(rank, axes));
  if (!kept_.empty()) axes_.array().colwise() /= system.values.head(axes_.rows()).array().sqrt();
  return system.values.head(rank);
}

RowMatrix<float> PrincipalComponents::mixed_axes(const RowMatrix<double>& weights) const {
  const RowMatrix<double> mixed =
      dot_products<double>(weights, RowMatrix<double>(axes_.topRows(weights.cols()).transpose()));
  if (kept_.empty()) return mixed.cast<float>();
  RowMatrix<float> axes(weights.rows(), dimensions_);
  for_each_block([&](Index first, const RowMatrix<double>& block) {
    axes.middleCols(first, block.cols()) =
        dot_products<double>(mixed, RowMatrix<double>(block.transpose())).cast<float>();
  });
  return axes;
}

RowMatrix<double> PrincipalComponents::coordinates(const RowMatrix<double>& offsets,
                                                   Index count) const {
  if (kept_.empty()) return dot_products<double>(offsets, axes_.topRows(count));
  RowMatrix<double> along_rows = RowMatrix<double>::Zero(offsets.rows(), std::ssize(kept_));
  for_each_block([&](Index first, const RowMatrix<double>& block) {
    add_dot_products(offsets.middleCols(first, block.cols()), block, along_rows);
  });
  return dot_products<double>(along_rows, axes_.topRows(count));
}

}  // namespace fg
