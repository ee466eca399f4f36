#include "search/round.h"

#include <utility>

namespace fg {
namespace {

// Recall is a share of so many rows in a row.
constexpr size_t kWindow = 10;

void for_each_loose(const Generation& generation, const Criteria& criteria, auto visit) {
  for (uint64_t offset = 0; const auto record = generation.next_record(Stream::loose, offset);) {
    if (record->row != 0) visit(criteria.bound(record->key), record->row);
  }
}

// NULL meets no condition.
std::optional<RowId> next_null(const Generation& generation, const Criteria& criteria,
                               uint64_t& offset) {
  while (!criteria.has_conditions()) {
    const std::optional<Record> record = generation.next_record(Stream::nulls, offset);
    if (!record) break;
    if (record->row != 0) return record->row;
  }
  return std::nullopt;
}

}  // namespace

Round::Round(const Generation& generation, const Criteria& criteria, const Limits& limits,
             const SweepAll& sweep_all)
    : generation_(generation),
      criteria_(criteria),
      tally_(generation, criteria, limits),
      bounds_(limits.bounds(), criteria.cut_off()) {
  for_each_loose(generation, criteria,
                 [&](float bound, RowId row) { bounds_.offer(bound, row | kLoose); });
  if (tally_.aim.kind != Aim::estimate) {
    sweep_all(tally_);
    return;
  }
  guide_.emplace(RecallModel(generation, criteria.query()->op()),
                 ListOrder(generation, *tally_.scorer, *criteria.query()));
  if (tally_.has_codes() && !generation.layout().coder->knows_error()) {
    // The trials found their neighbours by these codes too, and so make the search look easier.
    constexpr double kCaution = 0.6;
    tally_.aim.risk *= kCaution;
    guide_->margin.emplace(guide_->model.excess(tally_.aim.risk), tally_.aim.risk);
  }
  tally_.scorer->take_aim(tally_.aim);
  const auto first = guide_->order.first(guide_->opened);
  read_lists(first);
  read_outliers();
}

// The codes were not fitted to them, so their estimates hold only if they know their own error.
void Round::read_outliers() {
  const std::array lists{generation_.outliers()};
  if (generation_.layout().coder->knows_error() || generation_.blocks_in(lists[0]) == 0)
    return read_lists(lists);
  Sweep(generation_, {{*scorer_for(generation_, criteria_, std::nullopt), scores_}})
      .over_lists(lists);
}

void Round::read_lists(std::span<const uint32_t> lists) {
  Sweep(generation_, {tally_}).over_lists(lists);
}

// Reads more lists if the next row, with about this bound, needs them. It takes a few steps to get
// far, since nearer rows may turn up that need fewer.
bool Round::open_lists_for(float bound) {
  constexpr size_t kGrowth = 4;
  constexpr float kAlike = 0.003F;
  Guide& guide = *guide_;
  const size_t lists = generation_.grouping().lists;
  if (guide.opened == lists || bound <= guide.checked || (!guide.has_looked && !scores_.is_empty()))
    return false;
  guide.distances.push_back(guide.order.relative(bound));
  const size_t needed =
      std::isinf(bound) ? lists : guide.model.lists_for(guide.distances, tally_.aim.risk);
  guide.distances.pop_back();
  if (needed <= guide.opened) {
    guide.checked = bound + kAlike * std::abs(bound);
    return false;
  }

  const size_t end = std::min(needed, kGrowth * guide.opened);
  const auto ranked = guide.order.first(end).subspan(std::exchange(guide.opened, end));
  std::vector<uint32_t> more(ranked.begin(), ranked.end());
  std::ranges::sort(more);
  read_lists(more);
  guide.has_looked = false;
  return true;
}

// Several at once, so that their keys are fetched together.
void Round::refine(double most_score) {
  std::array<Pool<Slot>::Entry, 16> taken{};
  size_t count = 0;
  while (count < taken.size() && !scores_.is_empty() && scores_.least() < most_score) {
    taken[count] = scores_.take();
    generation_.prefetch_key(taken[count++].id);
  }
  for (const auto& [score, slot] : std::span(taken).first(count)) {
    const float bound = criteria_.bound(generation_.key_at(slot));
    bounds_.offer(bound, slot);
    if (guide_ && guide_->margin) guide_->margin->note(score, bound);
  }
  generation_.pause();
  if (guide_) guide_->has_looked = true;
}

void Round::rerank(const Measure& measure) {
  const auto [bound, id] = bounds_.take();
  const bool is_loose = (id & kLoose) != 0;
  const RowId row = is_loose ? id & ~kLoose : generation_.row_at(id);
  generation_.pause();
  if (row == 0) return;
  const std::optional<double> distance = measure(row);
  if (!distance) return;
  // A loose row's bound may say nothing, and an approximate search would then put it first.
  hits_.push(
      {*distance, is_loose ? static_cast<float>(std::clamp(*distance, -1e38, 1e38)) : bound, row});
  if (!guide_ || is_loose) return;
  ++guide_->measured;
  guide_->least_gap = std::min(guide_->least_gap, *distance - bound);
}

// How far the next row's distance surely lies above its bound. The nearest rows are those whose gap
// is least, so it takes less than the least that has been seen.
double Round::likely_gap() const {
  constexpr double kShare = 0.8;
  const bool has_seen_enough =
      guide_ && static_cast<double>(guide_->measured) * tally_.aim.risk > 0.3;
  return has_seen_enough && std::isfinite(guide_->least_gap) ? kShare * guide_->least_gap : 0;
}

RowId Round::give() {
  const Hit hit = hits_.top();
  hits_.pop();
  if (guide_) {
    guide_->checked = -HUGE_VALF;
    guide_->farthest = std::max(guide_->farthest, hit.bound);
    guide_->distances.push_back(guide_->order.relative(hit.bound));
    if (guide_->distances.size() == kWindow) guide_->distances.erase(guide_->distances.begin());
  }
  return hit.row;
}

std::optional<RowId> Round::finish() {
  const std::optional<RowId> row = next_null(generation_, criteria_, nulls_read_);
  is_finished_ = !row;
  return row;
}

float Round::least_bound() {
  const float bound = bounds_.least();
  return hits_.empty() ? bound : std::min(bound, hits_.top().bound);
}

// An exact search holds scores and bounds against distances. An approximate one was measured on
// keys, so it holds scores and lists against bounds.
std::optional<RowId> Round::next(const Measure& measure) {
  while (true) {
    const double distance = hits_.empty() ? HUGE_VAL : hits_.top().distance;
    const float bound = bounds_.least();
    double most_score = std::min<double>(bound, distance);
    if (guide_) {
      const float likely = least_bound();
      if (open_lists_for(likely)) continue;
      most_score = guide_->most_score(likely);
    }
    if (scores_.least() < most_score) {
      if (scores_.is_empty()) return std::nullopt;
      refine(most_score);
    } else if (guide_ && !std::exchange(guide_->has_looked, true)) {
      continue;
    } else if (bound + likely_gap() < distance) {
      if (bounds_.is_empty()) return std::nullopt;
      rerank(measure);
    } else {
      return hits_.empty() ? finish() : give();
    }
  }
}

void for_each_within(const Generation& generation, const Criteria& criteria,
                     const std::function<void(RowId)>& visit) {
  const std::unique_ptr<Scorer> scorer = scorer_for(generation, criteria, Aim{Aim::bound_within});
  Pool<Slot> pool(SIZE_MAX, criteria.cut_off());
  const auto visit_pool = [&] {
    for (const auto& [score, slot] : pool.take_all()) {
      const RowId row = generation.row_at(slot);
      if (row != 0 && criteria.bound(generation.key_at(slot)) < criteria.cut_off()) visit(row);
    }
  };
  Sweep(generation, {{*scorer, pool}}, visit_pool).over_all_lists();
  for_each_loose(generation, criteria, [&](float bound, RowId row) {
    if (bound < criteria.cut_off()) visit(row);
  });
  for (uint64_t offset = 0; const auto row = next_null(generation, criteria, offset);) visit(*row);
  generation.pause();
}

}  // namespace fg
