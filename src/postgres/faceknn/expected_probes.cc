#include <deque>

#include "postgres/faceknn/sweeps.h"

namespace fg::pg::faceknn {

Criteria PlainSearch::criteria_for(std::string_view datum) const {
  return Criteria(IndexedType::of(index).query(op, PointerGetDatum(datum.data())), cut_off);
}

ExpectedProbes::ExpectedProbes(std::span<const Datum> probes) {
  probes_.reserve(probes.size());
  for (const Datum probe : probes) {
    const size_t place = probes_.size();
    places_.emplace(probes_.emplace_back(whole_datum(probe)), place);
  }
}

ExpectedProbes::Swept ExpectedProbes::sweep_from(size_t first, const SweepRequest& request,
                                                 size_t count) const {
  const auto& [search, pages, generation, limits] = request;
  std::deque<Criteria> criteria;
  std::deque<Tally> tallies;
  for (const std::string& probe : std::span(probes_).subspan(first, count))
    tallies.emplace_back(generation, criteria.emplace_back(search.criteria_for(probe)), limits);
  Sweep(generation, {tallies.begin(), tallies.end()}).over_all_lists();

  Swept swept{pages.meta().generation, search.op, search.cut_off, {}};
  for (Tally& tally : tallies) swept.pools.emplace(first++, std::move(tally.pool));
  return swept;
}

// Keys take longer to bound than to read, so only codes gain by it.
bool ExpectedProbes::sweep(const SweepRequest& request, Tally& tally) {
  const auto& [search, pages, generation, limits] = request;
  if (current_ == nullptr || limits.widening > 1 || !tally.has_codes()) return false;
  const auto place = current_->places_.find(search.probe);
  if (place == current_->places_.end()) return false;

  Swept& swept = current_->by_index_[pages.meta().identity];
  if (swept.generation != pages.meta().generation || swept.op != search.op ||
      swept.cut_off != search.cut_off || !swept.pools.contains(place->second)) {
    constexpr size_t kMostProbes = 64;
    const size_t count =
        std::min({limits.memory / (tally.pool.capacity() * sizeof(Pool<Slot>::Entry)), kMostProbes,
                  current_->probes_.size() - place->second});
    swept = {};
    swept = current_->sweep_from(place->second, request, count);
  }
  tally.pool = swept.pools.at(place->second);
  return true;
}

}  // namespace fg::pg::faceknn
