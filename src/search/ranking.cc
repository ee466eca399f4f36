#include "search/ranking.h"

namespace fg {
namespace {

constexpr size_t kFirstExactShortlist = 4096;
constexpr size_t kShortlistGrowth = 16;
constexpr size_t kLeastListsRead = 4;

// A candidate stands twice in a shortlist, and once each in the queue and the set of given rows.
constexpr size_t kBytesPerCandidate = 5 * sizeof(Candidate);

constexpr auto kLater = [](const Candidate& a, const Candidate& b) { return b < a; };

// Fitted to the hardest data that was tried, a million faces. Lists that tell nothing about a probe
// give a lateness of about 1/3, so this must stay well below that.
double allowed_lateness(double recall) { return 0.16 * (1 - recall) / (1.075 - recall); }

}  // namespace

Ranking::Ranking(RowSource& source, const Options& options)
    : source_(source),
      options_(options),
      largest_shortlist_(std::max(options.memory / kBytesPerCandidate, size_t{1024})),
      is_exact_(options.recall >= 1 || source.lists() == 0) {}

std::optional<Candidate> Ranking::next() {
  while (queue_.empty()) {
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
  enqueue(shortlist_.best());
}

// Watches half as many again rows as before. False when an exact search would now do as well.
bool Ranking::read_more_lists() {
  // Enough for a share as small as 1 − recall to be measured.
  const double first_leaders = std::min(std::max(40.0, 1 / (1 - options_.recall)), 1e9);
  const size_t leaders = std::max(static_cast<size_t>(first_leaders), leaders_.capacity() * 3 / 2);
  // A leap needs the rows that lie well behind the leaders.
  const size_t needed = options_.leap > 1 ? 4 * leaders : leaders;
  if (needed > largest_shortlist_) return false;
  if (needed > shortlist_.capacity()) {
    const size_t growth = shortlist_.capacity() == 0 ? 4 : 2 * kShortlistGrowth;
    start_lists(std::min(growth * needed, largest_shortlist_));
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
  enqueue(leaders_.best());
  enqueue_leap();
  return !queue_.empty() || !leaders_.holds_everything();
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
  double loose = 0;
  for (const Candidate& leader : leaders) {
    lateness += std::pow(leader.depth / static_cast<double>(rows_read_), 2);
    listed += leader.depth > 0 ? 1 : 0;
    loose += leader.depth == 0 && leader.bound > 0 ? 1 : 0;
  }
  // A probe among the loose rows is one that the centres cannot guide.
  return listed >= loose && lateness <= listed * allowed_lateness(options_.recall);
}

void Ranking::enqueue(std::span<const Candidate> candidates) {
  for (const Candidate& candidate : candidates) {
    if (!given_.contains(candidate.row)) queue_.push_back(candidate);
  }
  std::ranges::make_heap(queue_, kLater);
}

// The caller lets a row go once it is given a bound above that row's distance. With loose bounds
// that takes hundreds of rows that are seldom near, so one of the last of them stands for all.
void Ranking::enqueue_leap() {
  Candidate farthest = leaders_.limit();
  const float reach = farthest.bound * options_.leap;
  for (const Candidate& candidate : shortlist_.best()) {
    if (candidate.bound <= reach && farthest < candidate && !given_.contains(candidate.row))
      farthest = candidate;
  }
  if (leaders_.limit() < farthest) enqueue({&farthest, 1});
}

}  // namespace fg
