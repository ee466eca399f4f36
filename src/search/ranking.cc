#include "search/ranking.h"

namespace fg {
namespace {

constexpr size_t kFirstExactShortlist = 4096;
constexpr size_t kShortlistGrowth = 16;
constexpr size_t kLeastListsRead = 4;

// A candidate stands twice in a shortlist, and once each in the queue and the set of given rows.
constexpr size_t kBytesPerCandidate = 5 * sizeof(Candidate);

constexpr auto kLater = [](const Candidate& a, const Candidate& b) { return b < a; };

}  // namespace

Ranking::Ranking(RowSource& source, const Options& options)
    : source_(source),
      options_(options),
      largest_shortlist_(std::max(options.memory / kBytesPerCandidate, size_t{1024})),
      is_exact_(options.recall >= 1 || source.lists() == 0) {}

std::optional<Candidate> Ranking::next() {
  while (queue_.empty() || queue_.front().bound > trusted_bound_) {
    if (!refill()) return std::nullopt;
  }
  std::ranges::pop_heap(queue_, kLater);
  const Candidate candidate = queue_.back();
  queue_.pop_back();
  if (!is_exact_) given_.insert(candidate.row);
  return candidate;
}

bool Ranking::refill() {
  if (!is_exact_) {
    if (read_more_lists()) return true;
    is_exact_ = true;
    shortlist_ = Shortlist(0);
  }
  if (shortlist_.capacity() > 0 && shortlist_.holds_everything()) return false;
  read_all_again();
  return true;
}

void Ranking::read_all_again() {
  const size_t wanted = std::max(kFirstExactShortlist, shortlist_.capacity() * kShortlistGrowth);
  const bool is_first = shortlist_.capacity() == 0;
  const Candidate last = shortlist_.limit();
  shortlist_ = Shortlist(std::min(wanted, largest_shortlist_));
  source_.read_all([&](const RowSource::Batch& batch) {
    batch.for_each_up_to(shortlist_.limit().bound, [&](const Candidate& candidate) {
      if (is_first || last < candidate) shortlist_.offer(candidate);
    });
  });
  trusted_bound_ = HUGE_VALF;
  enqueue();
}

// Watches twice as many rows as before. False when an exact search would now do as well.
bool Ranking::read_more_lists() {
  // Enough for a share as small as 1 − recall to be measured.
  const double first_leaders = std::min(std::max(40.0, 1 / (1 - options_.recall)), 1e9);
  const size_t leaders = std::max(static_cast<size_t>(first_leaders), 2 * leaders_.capacity());
  const bool is_spent = shortlist_.capacity() > 0 && queue_.empty();
  if (is_spent || leaders > shortlist_.capacity()) {
    const size_t capacity = shortlist_.capacity() > 0 ? shortlist_.capacity() * kShortlistGrowth
                                                      : leaders * (options_.tightness < 1 ? 32 : 4);
    if (capacity > largest_shortlist_) return false;
    start_lists(capacity);
  }
  leaders_ = Shortlist(leaders);
  for (const Candidate& candidate : shortlist_.best()) leaders_.offer(candidate);

  std::vector<Candidate> found;
  while (!is_settled() && lists_read_ < source_.lists()) {
    found.clear();
    source_.read_list(lists_read_++, [&](const RowSource::Batch& batch) {
      rows_read_ += batch.bounds.size();
      batch.for_each_up_to(shortlist_.limit().bound,
                           [&](const Candidate& candidate) { found.push_back(candidate); });
    });
    for (Candidate& candidate : found) {
      candidate.depth = static_cast<uint32_t>(std::min<size_t>(rows_read_, UINT32_MAX));
      shortlist_.offer(candidate);
      leaders_.offer(candidate);
    }
  }
  trusted_bound_ = leaders_.limit().bound / options_.tightness;
  enqueue();
  return !queue_.empty() || !shortlist_.holds_everything();
}

void Ranking::start_lists(size_t capacity) {
  shortlist_ = Shortlist(capacity);
  lists_read_ = rows_read_ = 0;
  source_.read_loose([&](const RowSource::Batch& batch) {
    batch.for_each_up_to(shortlist_.limit().bound,
                         [&](const Candidate& candidate) { shortlist_.offer(candidate); });
  });
}

// How late the leaders were found says how many are still missing: if the share beyond a depth
// falls as 1/depth, it is the mean square of their relative depths. In practice it falls faster.
// Since this measures each query on the rows that are there, it needs no calibration and cannot go
// stale.
bool Ranking::is_settled() {
  const auto leaders = leaders_.best();
  if (lists_read_ < kLeastListsRead || std::isinf(leaders_.limit().bound)) return false;
  double lateness = 0;
  double listed = 0;
  for (const Candidate& leader : leaders) {
    lateness += std::pow(leader.depth / static_cast<double>(rows_read_), 2);
    listed += leader.depth > 0 ? 1 : 0;
  }
  return lateness <= listed * std::min(0.7 * std::pow(1 - options_.recall, 0.7), 0.17);
}

void Ranking::enqueue() {
  queue_.clear();
  for (const Candidate& candidate : shortlist_.best()) {
    if (!given_.contains(candidate.row)) queue_.push_back(candidate);
  }
  std::ranges::make_heap(queue_, kLater);
}

}  // namespace fg
