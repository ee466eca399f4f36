#pragma once

#include <span>

namespace fg {

// Sums over two vectors of one length, on the best vector target of this processor. Swapping the
// vectors changes no bit.
struct VectorSums {
  using Numbers = std::span<const float>;
  struct Products {
    double ab, aa, bb;
  };

  double (*squared_differences)(Numbers a, Numbers b);
  double (*absolute_differences)(Numbers a, Numbers b);
  double (*largest_difference)(Numbers a, Numbers b);
  double (*relative_differences)(Numbers a, Numbers b);  // Σ|a − b| / (|a| + |b|), with 0/0 = 0
  Products (*products)(Numbers a, Numbers b);
  double (*cubed_differences)(Numbers a, Numbers b, double scale_a, double scale_b);
};

// Floats are twice as fast; doubles cannot overflow or underflow.
const VectorSums& sums_in_floats();
const VectorSums& sums_in_doubles();

}  // namespace fg
