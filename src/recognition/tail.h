#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace fg {

// The chance that a pair of strangers scores more than so much. Its logarithm runs straight between
// known points, and on past the last at the slope of the last few.
class Tail {
 public:
  // Scores rise, and chances fall.
  Tail(std::vector<double> scores, const std::vector<double>& chances)
      : scores_(std::move(scores)) {
    for (const double chance : chances) surprises_.push_back(-std::log(chance));
    for (std::vector<double>* axis : {&scores_, &surprises_}) {
      axis->push_back(2 * axis->back() - axis->end()[-3]);
    }
  }

  double chance_above(double score) const {
    return std::min(std::exp(-interpolated(scores_, surprises_, score)), 1.0);
  }
  double score_at(double chance) const {
    return interpolated(surprises_, scores_, -std::log(chance));
  }

 private:
  static double interpolated(const std::vector<double>& from, const std::vector<double>& to,
                             double at) {
    const auto i = std::upper_bound(from.begin() + 1, from.end() - 1, at) - from.begin();
    return std::lerp(to[i - 1], to[i], (at - from[i - 1]) / (from[i] - from[i - 1]));
  }

  std::vector<double> scores_;
  std::vector<double> surprises_;
};

}  // namespace fg
