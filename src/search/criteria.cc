#include "search/criteria.h"

#include <cmath>

namespace fg {

Criteria::Criteria(std::optional<Query> query, std::optional<double> cut_off,
                   std::vector<Condition> conditions)
    : query_(std::move(query)),
      has_conditions_(cut_off || !conditions.empty()),
      cut_off_(cut_off && *cut_off < 1e38
                   ? static_cast<float>(std::max(*cut_off, 0.0) * (1 + 1e-6) + 1e-30)
                   : HUGE_VALF),
      conditions_(std::move(conditions)) {}

float Criteria::bound(const KeyView& key) const {
  for (const auto& [query, radius] : conditions_) {
    if (key.kind == query.point().kind && query.bound(key) > radius) return HUGE_VALF;
  }
  if (!query_) return 0;
  return key.kind == query_->point().kind ? query_->bound(key) : kForeign;
}

}  // namespace fg
