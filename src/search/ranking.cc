#include "search/ranking.h"

namespace fg {
namespace {

constexpr size_t kFirstExactShortlist = 4096;
constexpr size_t kShortlistGrowth = 16;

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
    lists_.reset();
  }
  if (last_pass_ && last_pass_->holds_everything()) return false;
  read_all_again();
  return true;
}

void Ranking::read_all_again() {
  const size_t wanted =
      last_pass_ ? last_pass_->capacity() * kShortlistGrowth : kFirstExactShortlist;
  const std::optional<Candidate> last =
      last_pass_ ? std::optional(last_pass_->limit()) : std::nullopt;
  Shortlist& pass = last_pass_.emplace(std::min(wanted, largest_shortlist_));
  source_.read_all([&](const RowSource::Batch& batch) {
    batch.for_each_up_to(pass.limit().bound, [&](const Candidate& candidate) {
      if (!last || *last < candidate) pass.offer(candidate);
    });
  });
  enqueue(pass.best());
}

// Watches a third more rows than before. False when an exact search would now do as well.
bool Ranking::read_more_lists() {
  // Enough for a share as small as 1 − recall to be measured.
  const double first_leaders =
      std::min(std::max(ListSearch::kFirstLeaders, 1 / (1 - options_.recall)), 1e9);
  leaders_ = std::max(static_cast<size_t>(first_leaders), leaders_ * 4 / 3);
  // A leap needs the rows that lie well behind the leaders.
  const size_t needed = options_.leap > 1 ? 4 * leaders_ : leaders_;
  if (needed > largest_shortlist_) return false;
  if (!lists_ || needed > lists_->seen().capacity()) {
    const size_t growth = lists_ ? 2 * kShortlistGrowth : 4;
    lists_.emplace(source_, options_.recall, std::min(growth * needed, largest_shortlist_));
  }
  Shortlist& leaders = lists_->find(leaders_);
  enqueue(leaders.best());
  enqueue_leap(leaders.limit());
  return !queue_.empty() || !leaders.holds_everything();
}

void Ranking::enqueue(std::span<const Candidate> candidates) {
  for (const Candidate& candidate : candidates) {
    if (!given_.contains(candidate.row)) queue_.push_back(candidate);
  }
  std::ranges::make_heap(queue_, kLater);
}

// The caller lets a row go once it is given a bound above that row's distance. With loose bounds
// that takes hundreds of rows that are seldom near, so one of the last of them stands for all.
void Ranking::enqueue_leap(const Candidate& last_leader) {
  Candidate farthest = last_leader;
  const float reach = farthest.bound * options_.leap;
  for (const Candidate& candidate : lists_->seen().best()) {
    if (candidate.bound <= reach && farthest < candidate && !given_.contains(candidate.row))
      farthest = candidate;
  }
  if (last_leader < farthest) enqueue({&farthest, 1});
}

}  // namespace fg
