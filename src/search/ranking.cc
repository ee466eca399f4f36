#include "search/ranking.h"

namespace fg {
namespace {

constexpr size_t kBytesPerHit = 128;  // in the queue, and then among the given

struct OutOfPatience {};

}  // namespace

Ranking::Ranking(RankedTable& table, Criteria criteria, Options options)
    : table_(table),
      criteria_(std::move(criteria)),
      options_(std::move(options)),
      limits_{1 - options_.recall, options_.memory} {}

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
      if (!round_) {
        generation_ = &table_.open();
        round_.emplace(*generation_, criteria_, limits_,
                       [this](Tally& tally) { table_.sweep_all(tally, limits_); });
      }
      const std::optional<RowId> row = round_->next(measure);
      generation_->pause();
      if (given_.size() > options_.memory / kBytesPerHit) throw OutOfPatience();
      if (row ? given_.insert(*row).second : round_->is_finished()) return row;
      if (!row) widen();
    } catch (const Outdated&) {
      round_.reset();
    }
  }
}

// At last it gives up on estimates and codes.
void Ranking::widen() {
  constexpr size_t kGrowth = 8;
  if (round_->tally().pool.capacity() == limits_.most_scores()) {
    if (limits_.by_keys) throw OutOfPatience();
    limits_.missed = 0;
    limits_.by_keys = true;
  }
  limits_.widening *= kGrowth;
  round_.reset();
}

}  // namespace fg
