#include "search/ranking.h"

namespace fg {
namespace {

// With room for their vectors to grow, they take about the memory between them.
constexpr size_t kBytesPerScore = 32;
constexpr size_t kBytesPerBound = 128;
constexpr size_t kBytesPerHit = 128;  // in the queue, and then among the given

constexpr size_t kLeastRoom = 2048;
constexpr size_t kGrowth = 8;

struct OutOfPatience {};

}  // namespace

Ranking::Ranking(RankedTable& table, Criteria criteria, Options options)
    : table_(table), criteria_(std::move(criteria)), options_(std::move(options)) {}

bool Ranking::has_measured_enough() const {
  constexpr size_t kBetweenChecks = 8192;
  return measured_ > options_.memory / kBytesPerHit ||
         (measured_ % kBetweenChecks == 0 && measured_ > options_.table_cost());
}

std::optional<RowId> Ranking::next() {
  if (sorted_ == nullptr) {
    try {
      return next_by_rounds();
    } catch (const OutOfPatience&) {
      round_.reset();
      sorted_ = &table_.sorted_rows();
    }
  }
  while (const std::optional<Sorter::Item> item = sorted_->next()) {
    if (const auto row = value_at<RowId>(item->bytes.data()); !given_.contains(row)) return row;
  }
  return std::nullopt;
}

std::optional<RowId> Ranking::next_by_rounds() {
  const Round::Measure measure = [this](RowId row) -> std::optional<double> {
    if (given_.contains(row)) return std::nullopt;
    ++measured_;
    if (has_measured_enough()) throw OutOfPatience();
    return table_.distance_of(row);
  };
  while (true) {
    try {
      if (!round_) start_round();
      const std::optional<RowId> row = round_->next(measure);
      generation_->pause();
      if (given_.size() > options_.memory / kBytesPerHit) throw OutOfPatience();
      if (row ? given_.insert(*row).second : round_->is_finished()) return row;
      if (!row) make_room();
    } catch (const Outdated&) {
      round_.reset();
    }
  }
}

// A bound leaves many more rows in doubt than an estimate does.
void Ranking::start_round() {
  generation_ = &table_.open();
  if (!limits_) {
    constexpr double kDoubtfulByEstimate = 1.0 / 256;
    const Coder* coder = generation_->layout().coder.get();
    const bool is_exact = coder != nullptr && (options_.recall == 1 || criteria_.has_conditions());
    const double doubtful = (is_exact ? coder->doubtful_share() : kDoubtfulByEstimate) *
                            generation_->blocks() * kBlockRows;
    // A pool keeps at least half of its capacity.
    const size_t scores = (is_exact ? 4 : 1) * kLeastRoom + static_cast<size_t>(2 * doubtful);
    limits_ = {1 - options_.recall, std::min(scores, options_.memory / kBytesPerScore), kLeastRoom};
  }
  round_.emplace(*generation_, criteria_, *limits_);
}

// At last it gives up on estimates and codes.
void Ranking::make_room() {
  round_.reset();
  const size_t most_bounds = options_.memory / kBytesPerBound;
  const size_t most_scores = options_.memory / kBytesPerScore;
  auto& [missed, scores, bounds] = *limits_;
  if (scores == 0 && bounds >= most_bounds) throw OutOfPatience();
  const bool has_tried_codes = scores == 0 || scores == most_scores;
  if (has_tried_codes) missed = 0;
  scores = has_tried_codes ? 0 : std::min(kGrowth * scores, most_scores);
  bounds = std::min(kGrowth * bounds, most_bounds);
}

}  // namespace fg
