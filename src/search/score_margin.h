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
      : usual_excess_(usual_excess), deviations_(deviations_for(risk)) {}

  // An outlier is scored by its bound, and so tells nothing.
  void note(float score, float bound) {
    if (score == bound) return;
    if (nearest_.size() == kKept && bound >= nearest_.back().bound) return;
    nearest_.insert(std::ranges::upper_bound(nearest_, bound, {}, &Row::bound),
                    {bound, score - bound});
    if (nearest_.size() < kKept) return;
    nearest_.resize(kKept);
    const Eigen::Array<float, kKept - kPassedOver, 1> excesses = decltype(excesses)::NullaryExpr(
        [&](Eigen::Index i) { return nearest_[kPassedOver + i].excess; });
    const float deviation = std::sqrt((excesses - excesses.mean()).square().mean());
    const float seen = excesses.mean() + deviations_ * deviation;
    // Those that score worst are met last, so a surplus is greater than it seems.
    excess_ = std::max(
        {usual_excess_, seen, usual_excess_ + kSurplus * (seen - kOrdinary * usual_excess_)});
  }

  // Infinite until it has met enough rows.
  float most_score(float bound) const { return bound + excess_; }

 private:
  struct Row {
    float bound;
    float excess;
  };

  static constexpr size_t kKept = 32;
  static constexpr float kOrdinary = 1.2F;
  static constexpr float kSurplus = 2;

  // A few photos of the probe's own person say nothing of the rows after them.
  static constexpr size_t kPassedOver = 5;

  float usual_excess_;
  float deviations_;
  std::vector<Row> nearest_;
  float excess_ = HUGE_VALF;
};

}  // namespace fg
