#include "subspace/error_rates.h"

#include <cmath>

#include "base/cancellable_sort.h"
#include "base/memory_limit.h"

namespace fg {
namespace {

// The two errors at one threshold.
struct Operating {
  double false_accepts = 0;
  double false_rejects = 1;

  double lead() const { return false_accepts - false_rejects; }
};

// Where the line between two points has equal errors.
double crossing(const Operating& before, const Operating& after) {
  return std::lerp(before.false_accepts, after.false_accepts,
                   before.lead() / (before.lead() - after.lead()));
}

}  // namespace

void Trials::add(double distance, bool same_person) {
  if (std::isnan(distance)) throw Error(Fault::value, "a distance must not be NaN");
  ++count_;
  if (memory_needed() <= memory_limit_) (same_person ? genuine_ : impostor_).push_back(distance);
}

ErrorRates Trials::error_rates() {
  require_memory(fmt::format("ranking {} pairs", count_), memory_needed(), memory_limit_);
  if (genuine_.empty() || impostor_.empty()) {
    throw Error(Fault::value, "error rates need pairs of both kinds, but same_person is never {}",
                genuine_.empty());
  }
  cancellable_sort(genuine_);
  cancellable_sort(impostor_);
  const int64_t members = std::ssize(genuine_);
  const int64_t strangers = std::ssize(impostor_);

  ErrorRates rates;
  Operating before;
  for (int64_t rightly = 0, wrongly = 0; rightly < members || wrongly < strangers;) {
    allow_cancel();
    const double threshold = std::min(rightly < members ? genuine_[rightly] : HUGE_VAL,
                                      wrongly < strangers ? impostor_[wrongly] : HUGE_VAL);
    while (rightly < members && genuine_[rightly] == threshold) ++rightly;
    while (wrongly < strangers && impostor_[wrongly] == threshold) ++wrongly;
    const double verified = static_cast<double>(rightly) / static_cast<double>(members);
    const Operating now{static_cast<double>(wrongly) / static_cast<double>(strangers),
                        1 - verified};

    if (before.lead() < 0 && now.lead() >= 0) rates.equal = crossing(before, now);
    rates.least_half_total =
        std::min(rates.least_half_total, (now.false_accepts + now.false_rejects) / 2);
    for (size_t i = 0; i < rates.verification.size(); ++i) {
      if (wrongly * ErrorRates::kOneFalseAcceptIn[i] <= strangers)
        rates.verification[i] = {verified, threshold};
    }
    before = now;
  }
  return rates;
}

}  // namespace fg
