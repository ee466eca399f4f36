#pragma once

#include <vector>

#include "search/bytes.h"
#include "search/split.h"

namespace fg {

// Turns vectors onto the principal axes of a sample, the widest first. A long vector is turned in
// parts, so that the axes never take more than 4 MB.
class Rotation {
 public:
  // The sample must be centred. Its variance along each axis goes to `variances`.
  Rotation(const Points& sample, Eigen::ArrayXf& variances);

  Rotation(size_t dimensions, Unpacker& stored);
  void append_to(std::vector<uint8_t>& bytes) const;

  // The first so many, one a row. Any beyond the last are zeros.
  Points axes(Eigen::Index count) const;

  // With zeros at the end, up to `width` numbers.
  Points turn(const Points& points, size_t width) const;

 private:
  explicit Rotation(size_t dimensions);

  std::vector<Points> parts_;     // an axis a row
  std::vector<uint32_t> places_;  // of each axis in the result
};

}  // namespace fg
