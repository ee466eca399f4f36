#include "search/list_search.h"

namespace fg {
namespace {

constexpr size_t kLeastLists = 4;
constexpr size_t kLeastPages = 16;

// Several at once let the source prefetch, and spare tests of the rule.
size_t next_step(size_t so_far, size_t least) { return std::max(least, so_far / 8); }

}  // namespace

ListSearch::ListSearch(RowSource& source, double recall, size_t capacity)
    : source_(source), recall_(recall), seen_(capacity), estimates_{0} {
  source_.read_loose([&](const RowSource::Batch& batch) {
    batch.for_each_up_to(seen_.limit().bound, [&](const Candidate& row) { seen_.offer(row); });
  });
}

Shortlist& ListSearch::find(size_t count) {
  leaders_ = Shortlist(count);
  for (const Candidate& row : seen_.best()) leaders_.offer(row);
  while (true) {
    while (!has_read_enough()) read_promising_pages();
    if (has_opened_enough()) break;
    open_more_lists();
  }
  leaders_.best();
  return leaders_;
}

void ListSearch::open_more_lists() {
  const size_t first = lists_opened_;
  // Pages that look promising among only a few lists would be read for nothing.
  const size_t least = std::max(kLeastLists, source_.can_glance() ? source_.lists() / 64 : 0);
  lists_opened_ = std::min(first + next_step(first, first == 0 ? least : 1), source_.lists());
  if (!source_.can_glance()) {
    return source_.read_lists(first, lists_opened_,
                              [&](const RowSource::Batch& batch) { take(batch, ++pages_opened_); });
  }
  source_.glance_at_lists(first, lists_opened_, [&](uint32_t page, float estimate) {
    estimates_.push_back(estimate);
    unread_.push_back({estimate, ++pages_opened_, page});
    std::ranges::push_heap(unread_, std::greater{});
  });
}

// How many of the pages that have been read look no worse than this.
size_t ListSearch::rank_of(float estimate) const {
  return std::ranges::upper_bound(read_estimates_, estimate) - read_estimates_.begin();
}

void ListSearch::read_promising_pages() {
  const size_t count =
      std::min(next_step(rank_of(unread_.front().estimate), kLeastPages), unread_.size());
  std::vector<uint32_t> pages;
  std::vector<uint32_t> depths;
  while (pages.size() < count) {
    std::ranges::pop_heap(unread_, std::greater{});
    pages.push_back(unread_.back().page);
    depths.push_back(unread_.back().depth);
    unread_.pop_back();
  }
  for (const uint32_t depth : depths) read_estimates_.push_back(estimates_[depth]);
  std::ranges::inplace_merge(read_estimates_, read_estimates_.end() - std::ssize(pages));
  auto depth = depths.begin();
  source_.read_pages(pages, [&](const RowSource::Batch& batch) { take(batch, *depth++); });
}

void ListSearch::take(const RowSource::Batch& batch, uint32_t depth) {
  batch.for_each_up_to(seen_.limit().bound, [&](Candidate row) {
    row.depth = depth;
    seen_.offer(row);
    leaders_.offer(row);
  });
}

// How late the leaders were found says how many are still missing: if the share beyond a depth
// falls as 1/depth, it is the mean square of their relative depths. In practice it falls faster.
// Since this measures each query on the rows that are there, it needs no calibration and cannot go
// stale.
bool ListSearch::has_opened_enough() {
  if (lists_opened_ == source_.lists()) return true;
  const auto leaders = leaders_.best();
  if (lists_opened_ == 0 || std::isinf(leaders_.limit().bound)) return false;
  double lateness = 0;
  double listed = 0;
  double loose = 0;
  for (const Candidate& leader : leaders) {
    lateness += std::pow(leader.depth / static_cast<double>(pages_opened_), 2);
    listed += leader.depth > 0 ? 1 : 0;
    loose += leader.depth == 0 && leader.bound > 0 ? 1 : 0;
  }
  // A probe among the loose rows is one that the centres cannot guide.
  return listed >= loose && lateness <= listed * allowed_lateness(source_.can_glance() ? 1.15 : 1);
}

// The same, with pages in the order of their estimates.
bool ListSearch::has_read_enough() {
  if (unread_.empty()) return true;
  const auto read = static_cast<double>(rank_of(unread_.front().estimate));
  const auto leaders = leaders_.best();
  if (read == 0 || std::isinf(leaders_.limit().bound)) return false;
  double lateness = 0;
  double listed = 0;
  for (const Candidate& leader : leaders) {
    if (leader.depth == 0) continue;
    lateness += std::pow(static_cast<double>(rank_of(estimates_[leader.depth])) / read, 2);
    ++listed;
  }
  return lateness <= listed * allowed_lateness(1.5);
}

// Fitted to the hardest data that was tried, a million faces, as are the callers' factors. More
// leaders reach further into the tail, which then falls faster. An order that tells nothing about a
// probe gives a lateness of about 1/3, so this must stay well below that.
double ListSearch::allowed_lateness(double factor) const {
  const double breadth = std::pow(static_cast<double>(leaders_.capacity()) / kFirstLeaders, 0.08);
  return 0.16 * std::min(factor * breadth * (1 - recall_) / (1.075 - recall_), 1.0);
}

}  // namespace fg
