#include "search/sweep.h"

namespace fg {

void Sweep::over_centres() {
  for (BlockIndex block = 0; block < generation_.centre_blocks(); ++block)
    add({generation_.outliers(), block});
  take_steps();
}

void Sweep::over_lists(std::span<const uint32_t> lists) {
  for (const uint32_t list : lists) add_list(list);
  take_steps();
}

void Sweep::over_all_lists() {
  for (uint32_t list = 0; list < generation_.all_lists(); ++list) add_list(list);
  take_steps();
}

void Sweep::over_sample(size_t stride, size_t phase) {
  for (uint32_t list = 0; list < generation_.all_lists(); ++list) {
    const Extent& built = generation_.layout().lists[list];
    for (size_t i = (stride + phase - built.first % stride) % stride; i < built.blocks; i += stride)
      add({list, generation_.block_of(list, i)});
  }
  take_steps();
}

void Sweep::add(Step step) {
  constexpr size_t kBetweenPauses = 512;
  steps_.push_back(step);
  if (steps_.size() == kBetweenPauses) take_steps();
}

void Sweep::add_list(uint32_t list) {
  for (size_t i = 0, count = generation_.blocks_in(list); i < count; ++i)
    add({list, generation_.block_of(list, i)});
}

void Sweep::enter_list(size_t step) {
  const uint32_t list = steps_[step].list;
  std::optional<KeyView> origin;
  for (const Target& target : targets_) {
    if (!target.scorer.needs_origins()) continue;
    if (!origin) {
      const auto next = std::find_if(steps_.begin() + static_cast<ptrdiff_t>(step), steps_.end(),
                                     [&](const Step& later) { return later.list != list; });
      if (next != steps_.end()) generation_.prefetch_origin(next->list);
      origin = generation_.origin_of(list);
    }
    target.scorer.enter_list(*origin);
  }
}

// While a block is scored, one that lies some kilobytes ahead is fetched.
void Sweep::take_steps() {
  constexpr size_t kLeadBytes = 4096;
  Store& store = generation_.store();
  Column<float> scores;
  for (size_t step = 0; step < steps_.size(); ++step) {
    const auto [list, block] = steps_[step];
    if (step == 0 || list != steps_[step - 1].list) enter_list(step);
    std::optional<Stream> stream;
    const uint8_t* bytes = nullptr;
    Ahead ahead;
    for (const auto& [scorer, pool] : targets_) {
      if (stream != scorer.stream()) {
        stream = scorer.stream();
        const Spacing& spacing = generation_.spacing(*stream);
        const size_t size = spacing.size();
        const Step coming = steps_[std::min(step + 1 + kLeadBytes / size, steps_.size() - 1)];
        ahead = store.expect(*stream, spacing.offset_of(coming.block), size);
        bytes = store.read(*stream, spacing.offset_of(block), size);
      }
      if (const RowMask near = scorer.score(bytes, ahead, pool.limit(), scores))
        pool.offer_all(scores, near, block * kBlockRows);
    }
  }
  steps_.clear();
  if (now_and_then_) now_and_then_();
  generation_.pause();
}

}  // namespace fg
