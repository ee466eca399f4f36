#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <string_view>

#include "recognition/tail.h"

namespace fg {

// Where a model's faces lie, from the averages of many people's.
class Population {
 public:
  // What scripts/fit-strangers wrote.
  explicit Population(std::span<const float> file);

  // Each column's likeness to the probe, beyond what is usual where the two lie.
  Eigen::ArrayXf scores(const Eigen::VectorXf& probe, const Eigen::MatrixXf& faces) const;

  Eigen::Index dimensions() const { return mean_.size(); }
  const Tail& tail() const { return tail_; }

 private:
  using Matrix = Eigen::Map<const Eigen::MatrixXf>;

  float least_density_;
  Tail tail_;
  Eigen::Map<const Eigen::VectorXf> mean_;
  Matrix centres_;
  Matrix whitening_;  // may be empty
};

// How near strangers come under one method.
struct StrangerModel {
  std::optional<Population> population;  // with none, a score is minus the logarithm of a distance
  Tail tail;

  // The tail is that of news photos. These make up for what it misses, as factors on its chances.
  double margin;         // once a gallery's own people have moved it
  double crowding;       // for a pair from one studio
  double most_crowding;  // for a probe and all of a studio's people

  // Two people's photos are very seldom nearer.
  double radius;
};

// Null unless the vectors or features with this prefix have been measured.
const StrangerModel* stranger_model_for(std::string_view prefix);

}  // namespace fg
