#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "search/bit_budget.h"

namespace fg {

// How high a near row's score may be, for codes that do not know their own error. It goes by the
// index's trials, and by the nearest rows that this search has met: a person's own photos, or
// people unlike the codes' sample, score further off than most.
class ScoreMargin {
 public:
  ScoreMargin(float usual_excess, double risk)
      : usual_excess_(usual_excess), deviations_(std::max(deviations_for(risk) - kOfTen, 0.F)) {}

  void note(float score, float bound) {
    if (nearest_.size() == kKept && bound >= nearest_.back().bound) return;
    nearest_.insert(std::ranges::upper_bound(nearest_, bound, {}, &Row::bound), {score, bound});
    nearest_.resize(std::min(nearest_.size(), kKept));
    float highest = 0;
    float sum = 0;
    float squares = 0;
    for (size_t i = 0; const Row& row : nearest_) {
      if (i++ < 10) highest = std::max(highest, row.score);
      sum += row.score - row.bound;
      squares += (row.score - row.bound) * (row.score - row.bound);
    }
    const auto count = static_cast<float>(nearest_.size());
    seen_ = highest + deviations_ * std::sqrt(std::max(squares - sum * sum / count, 0.F) / count);
  }

  float most_score(float bound) const { return std::max(bound + usual_excess_, seen_); }

 private:
  struct Row {
    float score;
    float bound;
  };

  static constexpr size_t kKept = 24;

  // About how many deviations above its mean the highest of ten surely is.
  static constexpr float kOfTen = 0.8F;

  float usual_excess_;
  float deviations_;
  std::vector<Row> nearest_;
  float seen_ = 0;
};

}  // namespace fg
