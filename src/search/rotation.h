#pragma once

#include <Eigen/Core>
#include <array>

namespace fg {

// Turns vectors so that each number gets an even share of any of them, whatever the data. Stored
// codes depend on it.
class Rotation {
 public:
  // It pads vectors with zeros, to a multiple of 32 numbers.
  explicit Rotation(size_t dimensions);

  Eigen::Index width() const { return signs_[0].size(); }
  Eigen::ArrayXf operator()(const Eigen::ArrayXf& vector) const;

 private:
  std::array<Eigen::ArrayXf, 3> signs_;
};

}  // namespace fg
