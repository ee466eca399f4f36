#pragma once

#include <hwy/cache_control.h>

#include <array>
#include <optional>

#include "base/cancel.h"
#include "postgres/faceknn/page.h"
#include "postgres/faceknn/recent_buffers.h"

namespace fg::pg::faceknn {

using Bounds = std::array<float, KeyPage::kMostSlots>;

// A page under a shared lock, while the next one is on its way into the processor's cache.
struct OpenPage {
  KeyPage keys;
  BlockNumber block;
  ptrdiff_t to_next;

  std::span<float> bounds(const Query& query, Bounds& room) const {
    query.bound_all(columns(), keys.head().used, room.data());
    return {room.data(), keys.head().used};
  }

  std::span<float> estimates(const Query& query, Bounds& room) const {
    query.estimate_all(columns(), keys.head().used, room.data());
    return {room.data(), keys.head().used};
  }

  KeyColumns columns() const {
    KeyColumns columns = keys.columns();
    columns.to_next = to_next;
    return columns;
  }
};

// Calls visit(OpenPage) from block `first` on, for as long as following(block, head) names one.
template <class Following, class Visit>
void walk(Relation index, BlockNumber first, Following following, Visit visit) {
  std::optional<Pinned> coming;
  for (BlockNumber block = first; block != InvalidBlockNumber;) {
    allow_cancel();
    Pinned current = coming ? *std::exchange(coming, std::nullopt) : pin_recent(index, block);
    const KeyPage keys(current.lock(BUFFER_LOCK_SHARE));
    const BlockNumber opened = std::exchange(block, following(block, keys.head()));
    ptrdiff_t to_next = 0;
    if (block != InvalidBlockNumber) {
      const char* next = expect_page(index, block);
      if (next == nullptr) next = coming.emplace(pin_recent(index, block)).page();
      to_next = next - current.page();
      // The kernels prefetch the codes, which come after these.
      for (size_t line = 0; line < 12; ++line) hwy::Prefetch(next + 64 * line);
    }
    visit(OpenPage{keys, opened, to_next});
  }
}

// Each of the chains that start at these blocks, of which there must be one at least.
template <class Visit>
void walk_chains(Relation index, std::span<const BlockNumber> firsts, Visit visit) {
  auto chain = firsts.begin();
  const auto following = [&](BlockNumber /*block*/, const KeyPage::Head& head) {
    return head.next == InvalidBlockNumber && ++chain != firsts.end() ? *chain : head.next;
  };
  walk(index, *chain, following, visit);
}

template <class Visit>
void walk_chain(Relation index, BlockNumber first, Visit visit) {
  walk_chains(index, {&first, 1}, visit);
}

// Just these blocks, likewise.
template <class Visit>
void walk_pages(Relation index, std::span<const BlockNumber> blocks, Visit visit) {
  auto block = blocks.begin();
  const auto following = [&](BlockNumber /*block*/, const KeyPage::Head& /*head*/) {
    return ++block != blocks.end() ? *block : InvalidBlockNumber;
  };
  walk(index, *block, following, visit);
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
