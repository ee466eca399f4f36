#include "search/round.h"

#include <utility>

namespace fg {
namespace {

// Recall is a share of so many rows in a row.
constexpr size_t kWindow = 10;

Sweep sweep_for(const Generation& generation, const Criteria& criteria, std::optional<Aim> aim) {
  return {
      generation,
      aim && criteria.query() ? Sweep::scorer_for(generation, *criteria.query(), *aim) : nullptr,
      [&criteria](const KeyView& key) { return criteria.bound(key); }};
}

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

// The lists and the codes each get a share of what may be missed. Those add up to more than all,
// since both are reckoned for the farthest row that is wanted, and nearer ones are missed less.
Round::Round(const Generation& generation, const Criteria& criteria, const Limits& limits)
    : generation_(generation),
      criteria_(criteria),
      missed_(0.6 * limits.missed),
      scores_(limits.scores, criteria.cut_off()),
      bounds_(limits.bounds, criteria.cut_off()) {
  const std::optional<Query>& query = criteria.query();
  const bool is_guided = missed_ > 0 && !criteria.has_conditions() &&
                         generation.grouping().lists > 0 && query &&
                         query->can_bound(generation.grouping().kind);
  const Aim aim{is_guided ? Aim::estimate : Aim::bound, missed_};
  sweep_.emplace(
      sweep_for(generation, criteria, limits.scores > 0 ? std::optional(aim) : std::nullopt));
  for_each_loose(generation, criteria,
                 [&](float bound, RowId row) { bounds_.offer(bound, row | kLoose); });

  std::vector<uint32_t> lists(is_guided ? 0 : generation.all_lists());
  std::iota(lists.begin(), lists.end(), 0);
  if (is_guided) {
    const RecallModel model(generation, query->op());
    const bool needs_ratio = sweep_->has_codes() && !generation.layout().coder->knows_error();
    guide_.emplace(Guide{model,
                         ListOrder(generation, *query),
                         needs_ratio ? model.least_ratio(missed_) : 1,
                         RecallModel::kFirstLists,
                         false,
                         {},
                         0});
    const auto first = guide_->order.first(guide_->opened);
    lists.assign(first.begin(), first.end());
    lists.push_back(generation.outliers());
  }
  read_lists(lists);
}

void Round::read_lists(std::span<const uint32_t> lists) {
  if (sweep_->has_codes()) {
    sweep_->over_lists(lists, scores_);
  } else {
    sweep_->over_lists(lists, bounds_);
  }
}

// Reads more lists if the next row, with about this bound, needs them. It takes a few steps to get
// far, since nearer rows may turn up that need fewer.
bool Round::open_lists_for(float bound) {
  constexpr size_t kGrowth = 4;
  Guide& guide = *guide_;
  const size_t lists = generation_.grouping().lists;
  if (guide.opened == lists || (!guide.has_looked && !scores_.is_empty())) return false;
  guide.distances.push_back(bound / guide.order.scale());
  const size_t needed = std::isinf(bound) ? lists : guide.model.lists_for(guide.distances, missed_);
  guide.distances.pop_back();
  if (needed <= guide.opened) return false;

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
  std::array<Slot, 16> slots{};
  size_t count = 0;
  while (count < slots.size() && !scores_.is_empty() && scores_.least() < most_score) {
    slots[count] = scores_.take().id;
    generation_.prefetch_key(slots[count++]);
  }
  for (const Slot slot : std::span(slots).first(count))
    bounds_.offer(criteria_.bound(generation_.key_at(slot)), slot);
  generation_.pause();
  if (guide_) guide_->has_looked = true;
}

void Round::rerank(const Measure& measure) {
  const auto [bound, id] = bounds_.take();
  const RowId row = (id & kLoose) != 0 ? id & ~kLoose : generation_.row_at(id);
  generation_.pause();
  if (row == 0) return;
  if (const std::optional<double> distance = measure(row)) hits_.push({*distance, bound, row});
}

RowId Round::give() {
  const Hit hit = hits_.top();
  hits_.pop();
  if (guide_) {
    guide_->farthest = std::max(guide_->farthest, hit.bound);
    guide_->distances.push_back(std::max(hit.bound, 0.F) / guide_->order.scale());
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
  return std::max(hits_.empty() ? bound : std::min(bound, hits_.top().bound), 0.F);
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
      most_score = std::max(likely, guide_->farthest) / guide_->ratio;
    }
    if (scores_.least() < most_score) {
      if (scores_.is_empty()) return std::nullopt;
      refine(most_score);
    } else if (guide_ && !std::exchange(guide_->has_looked, true)) {
      continue;
    } else if (bound < distance) {
      if (bounds_.is_empty()) return std::nullopt;
      rerank(measure);
    } else {
      return hits_.empty() ? finish() : give();
    }
  }
}

void for_each_within(const Generation& generation, const Criteria& criteria,
                     const std::function<void(RowId)>& visit) {
  Sweep sweep = sweep_for(generation, criteria, Aim{Aim::bound});
  struct {
    float cut_off;
    std::function<void(Slot)> take;

    float limit() const { return cut_off; }
    void offer(float score, Slot slot) const {
      if (score < cut_off) take(slot);
    }
  } sink{criteria.cut_off(), [&](Slot slot) {
           const RowId row = generation.row_at(slot);
           if (row != 0 &&
               (!sweep.has_codes() || criteria.bound(generation.key_at(slot)) < criteria.cut_off()))
             visit(row);
         }};
  sweep.over_all_lists(sink);
  for_each_loose(generation, criteria, [&](float bound, RowId row) {
    if (bound < criteria.cut_off()) visit(row);
  });
  for (uint64_t offset = 0; const auto row = next_null(generation, criteria, offset);) visit(*row);
  generation.pause();
}

}  // namespace fg
