#include "search/criteria.h"

#include <cmath>

namespace fg {
namespace {

// Never kForeign. As in SQL, NaN is above every number.
float float_above(double radius) {
  constexpr double kLargest = 1e38;
  if (!(radius < kLargest)) return HUGE_VALF;
  radius = std::max(radius, -kLargest);
  return static_cast<float>(radius + std::abs(radius) * 1e-6 + 1e-30);
}

}  // namespace

Criteria::Criteria(std::optional<Query> query, std::optional<double> cut_off,
                   std::vector<Condition> conditions)
    : query_(std::move(query)),
      has_conditions_(cut_off || !conditions.empty()),
      cut_off_(cut_off ? float_above(*cut_off) : HUGE_VALF),
      conditions_(std::move(conditions)) {}

float Criteria::bound(const KeyView& key) const {
  for (const auto& [query, radius] : conditions_) {
    if (key.kind == query.point().kind && query.bound(key) > radius) return HUGE_VALF;
  }
  if (!query_) return 0;
  return key.kind == query_->point().kind ? query_->bound(key) : kForeign;
}

}  // namespace fg
