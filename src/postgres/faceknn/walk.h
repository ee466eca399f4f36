#pragma once

#include <hwy/cache_control.h>

#include <array>
#include <optional>

#include "gaussian/cancel.h"
#include "postgres/faceknn/page.h"

namespace fg::pg::faceknn {

using Bounds = std::array<float, KeyPage::kMostSlots>;

// A page under a shared lock, while the next one is on its way into the processor's cache.
struct OpenPage {
  KeyPage keys;
  ptrdiff_t to_next;

  std::span<float> bounds(const Query& query, Bounds& room) const {
    KeyColumns columns = keys.columns();
    columns.to_next = to_next;
    query.bound_all(columns, keys.head().used, room.data());
    return {room.data(), keys.head().used};
  }
};

// Calls visit(OpenPage) from block `first` on, for as long as following(block, head) names one.
template <class Following, class Visit>
void walk(Relation index, BlockNumber first, Following following, Visit visit) {
  std::optional<Pinned> coming(std::in_place, index, first);
  for (BlockNumber block = first; coming;) {
    allow_cancel();
    Pinned current = *std::exchange(coming, std::nullopt);
    const KeyPage keys(current.lock(BUFFER_LOCK_SHARE));
    block = following(block, keys.head());
    ptrdiff_t to_next = 0;
    if (block != InvalidBlockNumber) {
      const char* next = coming.emplace(index, block).page();
      to_next = next - current.page();
      // The kernels prefetch the codes, which lie between these.
      for (size_t line = 0; line < 16; ++line) hwy::Prefetch(next + 64 * line);
      for (size_t line = 1; line <= 6; ++line) hwy::Prefetch(next + BLCKSZ - 64 * line);
    }
    visit(OpenPage{keys, to_next});
  }
}

template <class Visit>
void walk_chain(Relation index, BlockNumber first, Visit visit) {
  walk(
      index, first, [](BlockNumber /*block*/, const KeyPage::Head& head) { return head.next; },
      visit);
}

// The pages of rows among the blocks from `first` to before `end`.
template <class Visit>
void walk_blocks(Relation index, BlockNumber first, BlockNumber end, Visit visit) {
  walk(
      index, first,
      [end](BlockNumber block, const KeyPage::Head& /*head*/) {
        return block + 1 < end ? block + 1 : InvalidBlockNumber;
      },
      [&](const OpenPage& page) {
        if (page.keys.head().role == KeyPage::Role::rows) visit(page);
      });
}

// Calls visit(distance, first page) for each list.
template <class Visit>
void walk_centres(Relation index, const Meta& meta, const Query& query, Visit visit) {
  Bounds room;
  walk_chain(index, meta.centres, [&](const OpenPage& page) {
    const auto distances = page.bounds(query, room);
    const auto lists = page.keys.rows();
    for (size_t i = 0; i < lists.size(); ++i)
      visit(distances[i], ItemPointerGetBlockNumberNoCheck(&lists[i]));
  });
}

}  // namespace fg::pg::faceknn
