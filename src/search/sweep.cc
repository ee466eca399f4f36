#include "search/sweep.h"

namespace fg {

// Each layer is fetched a few blocks ahead, in the hope that those will need as many as this one.
RowMask Sweep::score_codes(size_t step, float limit, Column<float>& scores) {
  constexpr size_t kLead = 2;
  const auto [list, block] = steps_[step];
  const Step coming = steps_[std::min(step + kLead, steps_.size() - 1)];
  if (scorer_->needs_centres() && (step == 0 || list != steps_[step - 1].list)) {
    generation_.prefetch_key(
        steps_[std::min(step + generation_.blocks_in(list), steps_.size() - 1)].list);
    scorer_->enter_list(generation_.centre_of(list));
  }
  Store& store = generation_.store();

  RowMask near = ~RowMask{0};
  for (size_t layer = 0, layers = scorer_->layers(); layer < layers && near != 0; ++layer) {
    const size_t size = generation_.layout().block_sizes[layer];
    const Ahead ahead = store.expect(codes_of(layer), coming.block * size, size);
    near &= scorer_->score(layer, store.read(codes_of(layer), block * size, size), ahead, limit,
                           scores);
  }
  return near;
}

RowMask Sweep::score_keys(size_t step, Column<float>& scores) {
  constexpr Slot kLead = 4;
  const BlockIndex block = steps_[step].block;
  const Column<RowId> rows = generation_.rows_in(block);
  RowMask filled = 0;
  for (Slot row = 0; row < kBlockRows; ++row) {
    if (rows[row] == 0 && block >= generation_.centre_blocks()) continue;
    const Slot slot = block * kBlockRows + row;
    generation_.prefetch_key(slot + kLead);
    scores[row] = bound_(generation_.key_at(slot));
    filled |= RowMask{1} << row;
  }
  return filled;
}

}  // namespace fg
