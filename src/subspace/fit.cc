#include "subspace/fit.h"

#include "base/memory_limit.h"
#include "subspace/discriminants.h"

namespace fg {
namespace {

using Eigen::Index;

// Each axis is defined only up to its sign.
void make_largest_entries_positive(Model& model) {
  for (Index i = 0; i < model.axes.rows(); ++i) {
    if (model.axes.row(i).maxCoeff() >= -model.axes.row(i).minCoeff()) continue;
    model.axes.row(i) *= -1;
    if (i < model.centres.cols()) model.centres.col(i) *= -1;
  }
}

}  // namespace

Fit::Fit(Model::Kind kind, const FitOptions& options, const VectorView& example,
         double memory_limit)
    : kind_(kind),
      options_(options),
      example_(copy_of(example)),
      memory_limit_(memory_limit),
      analysis_(std::in_place, example.size()) {
  if (options.components.value_or(1) < 1) {
    throw Error(Fault::argument, "components must be at least 1, not {}", *options.components);
  }
  if (const double shrinkage = options.shrinkage.value_or(0); !(shrinkage >= 0 && shrinkage <= 1)) {
    throw Error(Fault::argument, "shrinkage must be between 0 and 1, not {}", shrinkage);
  }
}

void Fit::add(const VectorView& row, std::string_view label) {
  require_comparable(example_, row);
  ++rows_;
  Class* group = nullptr;
  if (kind_ == Model::Kind::lda) {
    auto found = classes_.find(label);
    if (found == classes_.end()) found = classes_.emplace(label, Class{}).first;
    group = &found->second;
  }
  if (memory_needed() > memory_limit_) analysis_.reset();
  if (!analysis_) return;

  analysis_->add(row.numbers);
  if (group == nullptr) return;
  if (group->rows++ == 0) group->sum.setZero(std::ssize(row.numbers));
  group->sum +=
      Eigen::Map<const Eigen::RowVectorXf>(row.numbers.data(), group->sum.size()).cast<double>();
}

// At the peak of finish().
double Fit::memory_needed() const {
  const auto dimensions = static_cast<double>(example_.numbers.size());
  const double side = std::min(static_cast<double>(rows_), dimensions);
  const double axes = std::min<double>(options_.components.value_or(kMaxDimensions), side);
  const double floats = (side + axes) * dimensions;
  const double doubles =
      5 * side * side + static_cast<double>(classes_.size()) * (dimensions + 3 * axes + 16);
  return floats * sizeof(float) + doubles * sizeof(double);
}

Index Fit::components_kept(Index rank) const {
  if (options_.components) return std::min<Index>(*options_.components, rank);
  // Fisherfaces' choice: the most for which the pooled covariance can be inverted as it is.
  if (options_.shrinkage == 0.0) return std::clamp<Index>(rows_ - std::ssize(classes_), 1, rank);
  return rank;
}

// Returns the axes in the principal components' space, and sets the model's classes.
RowMatrix<double> Fit::add_classes(const Eigen::VectorXd& scatter, Model& model) {
  RowMatrix<double> means(classes_.size(), example_.numbers.size());
  Eigen::VectorXd sizes(classes_.size());
  for (auto& [label, group] : classes_) {
    const Index i = std::ssize(model.labels);
    means.row(i) = std::exchange(group.sum, {}) / group.rows - analysis_->mean();
    sizes[i] = group.rows;
    model.labels.push_back(label);
  }
  means = analysis_->coordinates(means, scatter.size());

  Discriminants found = discriminants(scatter, means, sizes, options_.shrinkage);
  const Index outputs = std::min(found.axes.rows(), means.rows() - 1);
  model.shrinkage = found.shrinkage;
  model.centres = dot_products<double>(means, found.axes.topRows(outputs)).cast<float>();
  return std::move(found.axes);
}

Model Fit::finish() {
  require_memory(fmt::format("fitting {} rows of {} dimensions", rows_, example_.numbers.size()),
                 memory_needed(), memory_limit_);
  if (kind_ == Model::Kind::lda && classes_.size() < 2) {
    throw Error(Fault::value, "LDA needs at least two classes, but every row has the same label");
  }
  const Eigen::VectorXd spread = analysis_->solve(options_.components.value_or(kMaxDimensions));
  if (spread.size() == 0) throw Error(Fault::value, "a fit needs at least two different vectors");
  const Eigen::VectorXd scatter = spread.head(components_kept(spread.size()));

  Model model;
  model.kind = kind_;
  model.input_model = example_.model;
  model.rows = rows_;
  model.total_variance = spread.sum() / static_cast<double>(rows_ - 1);
  model.variances = scatter / static_cast<double>(rows_ - 1);
  model.mean = analysis_->mean().cast<float>();
  model.axes = analysis_->mixed_axes(
      kind_ == Model::Kind::lda ? add_classes(scatter, model)
                                : RowMatrix<double>::Identity(scatter.size(), scatter.size()));
  analysis_.reset();
  if (!model.axes.allFinite()) throw Error(Fault::value, "the vectors differ by too little to fit");
  make_largest_entries_positive(model);
  return model;
}

}  // namespace fg
