#include "search/tally.h"

#include <numeric>

#include "search/recall_model.h"

namespace fg {
namespace {

// The lists and the codes each get a share of what may be missed. Those add up to more than all,
// since both are reckoned for the farthest row that is wanted, and nearer ones are missed less.
Aim aim_for(const Grouping& grouping, const Criteria& criteria, double missed) {
  constexpr double kShare = 0.6;
  constexpr double kLeastMissed = 5e-4;  // that a build's trials can show
  const std::optional<Query>& query = criteria.query();
  if (missed >= kLeastMissed && !criteria.has_conditions() && grouping.lists > 0 && query &&
      query->can_bound(grouping.kind))
    return {Aim::estimate, kShare * missed};
  return {std::isfinite(criteria.cut_off()) ? Aim::bound_within : Aim::bound};
}

// A pool keeps about half of its capacity, or more.
size_t capacity_for(const Generation& generation, const Scorer& scorer, const Limits& limits) {
  constexpr size_t kLeast = 1024;
  const double doubtful = scorer.doubtful_share() * generation.blocks() * kBlockRows;
  return std::min(limits.widening * (kLeast + static_cast<size_t>(2 * doubtful)),
                  limits.most_scores());
}

}  // namespace

Tally::Tally(const Generation& generation, const Criteria& criteria, const Limits& limits)
    : generation(generation),
      criteria(criteria),
      aim(aim_for(generation.grouping(), criteria, limits.missed)),
      scorer(scorer_for(generation, criteria, limits.by_keys ? std::nullopt : std::optional(aim))),
      pool(capacity_for(generation, *scorer, limits), criteria.cut_off()) {}

std::vector<uint32_t> Tally::order_of_lists() const {
  constexpr size_t kLeastLists = 256;
  std::vector<uint32_t> lists(generation.all_lists());
  std::ranges::iota(lists, 0);
  if (aim.kind != Aim::bound || !criteria.query() || lists.size() < kLeastLists) return lists;
  ListOrder order(generation, *scorer_for(generation, criteria, Aim{Aim::guess}),
                  *criteria.query());
  std::vector<bool> is_near(lists.size());
  const std::span<const uint32_t> near = order.first(lists.size() / 16);
  for (const uint32_t list : near) is_near[list] = true;
  std::erase_if(lists, [&](uint32_t list) { return is_near[list]; });
  lists.insert(lists.begin(), near.begin(), near.end());
  return lists;
}

}  // namespace fg
