#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "subspace/products.h"
#include "subspace/vector.h"

namespace fg {

// A fitted PCA or LDA.
struct Model {
  enum class Kind : uint8_t { pca, lda };

  Kind kind = Kind::pca;
  uint64_t checksum = 0;    // of its stored form, and so its identity
  std::string input_model;  // the prefix of the vectors that it was fitted to
  int64_t rows = 0;
  double shrinkage = 0;
  double total_variance = 0;
  Eigen::VectorXd variances;  // along the principal components that it kept
  Eigen::RowVectorXf mean;

  // PCA's are of unit length. LDA's give the pooled covariance unit variance, and those past the
  // outputs, which do not tell the classes apart, serve only the Mahalanobis distance.
  RowMatrix<float> axes;

  std::vector<std::string> labels;
  RowMatrix<float> centres;  // the projected mean of each label

  Eigen::Index outputs() const {
    return kind == Kind::pca ? axes.rows() : std::min(axes.rows(), std::ssize(labels) - 1);
  }
  std::string_view kind_name() const { return kind == Kind::pca ? "pca" : "lda"; }
};

// Applies a model to vectors.
class Projector {
 public:
  explicit Projector(Model model);

  const Model& model() const { return model_; }

  // The prefix of projected vectors.
  const std::string& name() const { return name_; }

  Vector project(const VectorView& input) const;

  // The input nearest to the mean that projects to `projected`.
  Vector reconstruct(const VectorView& projected);

  Vector mean() const;
  Vector axis(int number) const;  // from 1

  // These take inputs or projected vectors.
  const std::string& classify(const VectorView& vector) const;
  double mahalanobis(const VectorView& a, const VectorView& b) const;

 private:
  bool is_projected(const VectorView& vector) const;
  void require_input(const VectorView& vector) const;
  Eigen::RowVectorXf along_axes(const Eigen::RowVectorXf& offset, Eigen::Index count) const;

  Model model_;
  std::string name_;
  std::optional<RowMatrix<double>> inverse_overlap_;  // of LDA's axes, once it is needed
};

}  // namespace fg
