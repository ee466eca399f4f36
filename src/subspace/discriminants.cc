#include "subspace/discriminants.h"

#include <algorithm>

#include "base/error.h"
#include "subspace/eigensystem.h"

namespace fg {
namespace {

// Below this share of an axis's total spread, the spread within classes counts as none.
constexpr double kLeastWithin = 1e-9;

// Shrinkage leaves some spread on every axis, so then only rounding can lose it.
constexpr double kLeastShrunkWithin = 1e-14;

// The oracle approximating shrinkage of Chen, Wiesel, Eldar and Hero (2010). It falls towards 0 as
// rows come to outnumber components.
double automatic_shrinkage(const RowMatrix<double>& within, double degrees) {
  const auto size = static_cast<double>(within.rows());
  const double squares = (within / within.trace()).squaredNorm();
  const double excess = (degrees + 1 - 2 / size) * (squares - 1 / size);
  const double shrinkage = ((1 - 2 / size) * squares + 1) / excess;
  return excess > 0 ? std::clamp(shrinkage, 1e-6, 1.0) : 1;
}

RowMatrix<double> scatter_between(const RowMatrix<double>& means, const Eigen::VectorXd& sizes) {
  const RowMatrix<double> weighted = means.transpose() * sizes.cwiseSqrt().asDiagonal();
  return dot_products<double>(weighted, weighted).selfadjointView<Eigen::Lower>();
}

// Shrinking the pooled scatter T − B towards `sphere` gives D − (1 − s)B for a diagonal D, so one
// eigensystem of B against D both whitens it and orders the axes.
RowMatrix<double> whitening_axes(const Eigen::VectorXd& total, const RowMatrix<double>& between,
                                 double shrinkage, double sphere) {
  const double unshrunk = 1 - shrinkage;
  const Eigen::VectorXd scale = (unshrunk * total.array() + shrinkage * sphere).rsqrt();
  const Eigensystem system = eigensystem(scale.asDiagonal() * between * scale.asDiagonal());
  const Eigen::ArrayXd pooled = 1 - unshrunk * system.values.array();
  if (pooled.minCoeff() <= unshrunk * (shrinkage == 0 ? kLeastWithin : kLeastShrunkWithin)) {
    throw Error(Fault::value, "the scatter within classes is singular in {} component{}",
                total.size(), total.size() == 1 ? "" : "s")
        .with_hint("Use fewer components or more shrinkage, or leave both to be chosen.");
  }
  return pooled.rsqrt().matrix().asDiagonal() * system.vectors * scale.asDiagonal();
}

}  // namespace

Discriminants discriminants(const Eigen::VectorXd& scatter, const RowMatrix<double>& means,
                            const Eigen::VectorXd& sizes, std::optional<double> shrinkage) {
  const RowMatrix<double> between = scatter_between(means, sizes);
  const RowMatrix<double> within = RowMatrix<double>(scatter.asDiagonal()) - between;

  // With no spread within classes, as with one photo each, the total spread sets the scale.
  const bool has_spread = within.trace() > kLeastWithin * scatter.sum();
  const double degrees = sizes.sum() - static_cast<double>(has_spread ? sizes.size() : 1);
  const double sphere =
      (has_spread ? within.trace() : scatter.sum()) / static_cast<double>(scatter.size());
  const double chosen = shrinkage.value_or(has_spread ? automatic_shrinkage(within, degrees) : 1);

  Discriminants found{whitening_axes(scatter, between, chosen, sphere), chosen};
  found.axes *= std::sqrt(degrees);
  return found;
}

}  // namespace fg
