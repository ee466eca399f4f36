#include "subspace/model.h"

#include "base/error.h"
#include "subspace/eigensystem.h"

namespace fg {
namespace {

using Eigen::Index;

auto as_row(const VectorView& vector) {
  return Eigen::Map<const Eigen::RowVectorXf>(vector.numbers.data(), std::ssize(vector.numbers));
}

void require_finite(const Eigen::RowVectorXf& row) {
  if (!row.allFinite()) throw Error(Fault::value, "the result is out of range for type real");
}

Vector to_vector(const std::string& model, const Eigen::RowVectorXf& row) {
  require_finite(row);
  return {model, {row.begin(), row.end()}};
}

// (axes·axesᵀ)⁻¹
RowMatrix<double> inverse_overlap(const RowMatrix<double>& axes) {
  const Eigensystem overlap = eigensystem(dot_products<double>(axes, axes));
  const RowMatrix<double> columns = overlap.vectors.transpose();
  return dot_products<double>(
      RowMatrix<double>(columns * overlap.values.cwiseInverse().asDiagonal()), columns);
}

}  // namespace

Projector::Projector(Model model)
    : model_(std::move(model)),
      name_(fmt::format("{}_{:012x}", model_.kind_name(), model_.checksum >> 16)) {}

bool Projector::is_projected(const VectorView& vector) const {
  return vector.model == name_ && std::ssize(vector.numbers) == model_.outputs();
}

void Projector::require_input(const VectorView& vector) const {
  if (vector.model == model_.input_model && std::ssize(vector.numbers) == model_.mean.size())
    return;
  throw Error(Fault::mismatch, R"(model "{}" takes {}, not {})", name_,
              described(model_.input_model, model_.mean.size()),
              described(vector.model, vector.size()));
}

Eigen::RowVectorXf Projector::along_axes(const Eigen::RowVectorXf& offset, Index count) const {
  Eigen::RowVectorXf coordinates = Eigen::RowVectorXf::Zero(count);
  add_dot_products(offset, model_.axes.topRows(count), coordinates);
  require_finite(coordinates);
  return coordinates;
}

Vector Projector::project(const VectorView& input) const {
  require_input(input);
  return to_vector(name_, along_axes(as_row(input) - model_.mean, model_.outputs()));
}

Vector Projector::reconstruct(const VectorView& projected) {
  // Coordinates that were made or edited as an array have no prefix.
  if (!is_projected({projected.model.empty() ? name_ : projected.model, projected.numbers})) {
    throw Error(Fault::mismatch, "expected {}, not {}", described(name_, model_.outputs()),
                described(projected.model, projected.size()))
        .with_hint("Pass what face_project returned for this model.");
  }
  const auto axes = model_.axes.topRows(model_.outputs());
  Eigen::RowVectorXf weights = as_row(projected);
  if (model_.kind == Model::Kind::lda) {
    if (!inverse_overlap_) inverse_overlap_ = inverse_overlap(axes.cast<double>());
    weights = (weights.cast<double>() * *inverse_overlap_).cast<float>();
  }
  return to_vector(model_.input_model, model_.mean + weights * axes);
}

Vector Projector::mean() const { return to_vector(model_.input_model, model_.mean); }

Vector Projector::axis(int number) const {
  if (number < 1 || number > model_.outputs()) {
    throw Error(Fault::argument, "there is no axis {}: the model has axes 1 to {}", number,
                model_.outputs());
  }
  return to_vector(model_.input_model, model_.axes.row(number - 1));
}

// With equal priors and a whitened pooled covariance, Bayes' rule picks the nearest centre.
const std::string& Projector::classify(const VectorView& vector) const {
  if (model_.kind != Model::Kind::lda) {
    throw Error(Fault::argument, "a PCA model has no classes").with_hint("Fit one with lda_fit.");
  }
  if (!is_projected(vector)) return classify(project(vector));
  const Eigen::RowVectorXd point = as_row(vector).cast<double>();
  Index nearest = 0;
  (model_.centres.cast<double>().rowwise() - point).rowwise().squaredNorm().minCoeff(&nearest);
  return model_.labels[nearest];
}

double Projector::mahalanobis(const VectorView& a, const VectorView& b) const {
  require_comparable(a, b);
  Eigen::ArrayXd gap;
  if (is_projected(a)) {
    gap = as_row(a).cast<double>() - as_row(b).cast<double>();
  } else {
    require_input(a);
    gap = along_axes(as_row(a) - as_row(b), model_.axes.rows()).cast<double>();
  }
  if (model_.kind == Model::Kind::pca) gap /= model_.variances.array().sqrt();
  return gap.matrix().norm();
}

}  // namespace fg
