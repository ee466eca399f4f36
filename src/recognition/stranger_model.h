#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <string_view>

#include "recognition/tail.h"
#include "subspace/products.h"

namespace fg {

// Where a model's faces lie, from the averages of many people's.
class Population {
 public:
  // What scripts/fit-strangers wrote.
  explicit Population(std::span<const float> file);

  // Each column's likeness to the probe, beyond what is usual where the two lie.
  Eigen::ArrayXf scores(const Eigen::VectorXf& probe, const Eigen::MatrixXf& faces) const;

  // Centres, whitens and normalises each row, and returns the cosines that are usual where they
  // lie.
  Eigen::ArrayXf place(RowMatrix<float>& faces) const;

  static float score(float cosine, float density, float other_density) {
    const float expected = (density + other_density) / 2;
    return (cosine - expected) / std::sqrt(1 - expected);
  }

  float least_density() const { return least_density_; }
  Eigen::Index dimensions() const { return mean_.size(); }
  const Tail& tail() const { return tail_; }

 private:
  using Matrix = Eigen::Map<const RowMatrix<float>>;

  float least_density_;
  Tail tail_;
  Eigen::Map<const Eigen::VectorXf> mean_;
  Matrix centres_;
  RowMatrix<float> whitening_;  // may be empty
};

// How near strangers come under one method.
struct StrangerModel {
  std::optional<Population> population;  // with none, a score is a nearness
  Tail tail;

  // The tail is that of news photos. These make up for what it misses, as factors on its chances.
  struct Factors {
    double gallery;  // once a gallery's people have moved it
    double cluster;  // once the few who are likest the probe have
    double studio;   // for a pair from one studio
  } factors;

  // A gallery counts as at most so many of a studio's people, and as ever fewer past that size.
  struct Studio {
    double most_people;
    double fading_size;
  } studio;

  // Of nearness, in the most crowded set. A score overrates faces that are far from every centre.
  std::optional<Tail> plain_tail;

  // Two people's photos are very seldom nearer.
  double radius;
};

// Minus the logarithm of a distance.
double nearness(double distance);

// Null unless the vectors or features with this prefix have been measured.
const StrangerModel* stranger_model_for(std::string_view prefix);

}  // namespace fg
