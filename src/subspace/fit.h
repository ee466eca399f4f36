#pragma once

#include <map>
#include <optional>
#include <string>

#include "subspace/model.h"
#include "subspace/principal_components.h"

namespace fg {

// What is left empty is chosen from the data.
struct FitOptions {
  std::optional<int> components;
  std::optional<double> shrinkage;

  bool operator==(const FitOptions&) const = default;
};

// A PCA or an LDA, fitted one row at a time.
class Fit {
 public:
  Fit(Model::Kind kind, const FitOptions& options, const VectorView& example, double memory_limit);

  const FitOptions& options() const { return options_; }

  // A PCA ignores the label.
  void add(const VectorView& row, std::string_view label);

  // The rows are used up.
  Model finish();

 private:
  struct Class {
    double rows = 0;
    Eigen::RowVectorXd sum;
  };

  double memory_needed() const;
  Eigen::Index components_kept(Eigen::Index rank) const;
  RowMatrix<double> add_classes(const Eigen::VectorXd& scatter, Model& model);

  Model::Kind kind_;
  FitOptions options_;
  Vector example_;
  double memory_limit_;
  int64_t rows_ = 0;
  std::map<std::string, Class, std::less<>> classes_;

  // Dropped once it would pass the limit. Counting goes on, so that the error gives the full need.
  std::optional<PrincipalComponents> analysis_;
};

}  // namespace fg
