#pragma once

#include <bit>
#include <numeric>

#include "search/generation.h"

namespace fg {

// Scores whole blocks for one query: by their codes if it is given a scorer, and else by their
// keys. A sink has limit() and offer(score, slot), as a Pool does.
class Sweep {
 public:
  using KeyBound = std::function<float(const KeyView&)>;

  Sweep(const Generation& generation, std::unique_ptr<Scorer> scorer, KeyBound bound)
      : generation_(generation), scorer_(std::move(scorer)), bound_(std::move(bound)) {}

  // With codes wherever they serve the query.
  Sweep(const Generation& generation, const Query& query, Aim aim)
      : Sweep(generation, scorer_for(generation, query, aim),
              [&query](const KeyView& key) { return query.bound(key); }) {}

  static std::unique_ptr<Scorer> scorer_for(const Generation& generation, const Query& query,
                                            Aim aim) {
    const bool is_listed =
        generation.grouping().lists > 0 && query.can_bound(generation.grouping().kind);
    return is_listed ? generation.layout().coder->scorer(query, aim) : nullptr;
  }

  bool has_codes() const { return scorer_ != nullptr; }

  // A centre's slot is its list's number.
  void over_centres(auto& sink) {
    for (BlockIndex block = 0; block < generation_.centre_blocks(); ++block)
      steps_.push_back({generation_.outliers(), block});
    take_steps(sink);
  }

  // Only the blocks whose number leaves `phase` when it is divided by `stride`.
  void over_lists(std::span<const uint32_t> lists, auto& sink, size_t stride = 1,
                  size_t phase = 0) {
    constexpr size_t kStepsBetweenPauses = 512;
    for (const uint32_t list : lists) {
      for (size_t i = 0, count = generation_.blocks_in(list); i < count; ++i) {
        const BlockIndex block = generation_.block_of(list, i);
        if (stride == 1 || block % stride == phase) steps_.push_back({list, block});
        if (steps_.size() == kStepsBetweenPauses) take_steps(sink);
      }
    }
    take_steps(sink);
  }

  void over_all_lists(auto& sink, size_t stride = 1, size_t phase = 0) {
    std::vector<uint32_t> lists(generation_.all_lists());
    std::iota(lists.begin(), lists.end(), 0);
    over_lists(lists, sink, stride, phase);
  }

 private:
  struct Step {
    uint32_t list;
    BlockIndex block;
  };

  void take_steps(auto& sink) {
    Column<float> scores;
    for (size_t i = 0; i < steps_.size(); ++i) {
      RowMask near = scorer_ ? score_codes(i, sink.limit(), scores) : score_keys(i, scores);
      for (; near != 0; near &= near - 1) {
        const int row = std::countr_zero(near);
        sink.offer(scores[row], steps_[i].block * kBlockRows + row);
      }
    }
    steps_.clear();
    generation_.pause();
  }

  RowMask score_codes(size_t step, float limit, Column<float>& scores);
  RowMask score_keys(size_t step, Column<float>& scores);

  const Generation& generation_;
  std::unique_ptr<Scorer> scorer_;
  KeyBound bound_;
  std::vector<Step> steps_;
};

}  // namespace fg
