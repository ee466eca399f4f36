#include <deque>

#include "postgres/faceknn/method.h"
#include "postgres/faceknn/walk.h"
#include "postgres/memory.h"

namespace fg::pg::faceknn {
namespace {

// A page with room for another kind of key is tried by so many pages' worth of inserts, and is then
// left until the next VACUUM.
constexpr size_t kMostPagesTried = 16;

// A row that lies well beyond those of the build is not of the kind that the centres describe, and
// an approximate search could not tell where to look for it.
constexpr float kMostReach = 1.1F;

struct Chain {
  BlockNumber first;
  KeyPage::Head head;
};

Chain chain_at(Relation index, BlockNumber first) {
  Pinned pinned(index, first);
  return {first, KeyPage(pinned.lock(BUFFER_LOCK_SHARE)).head()};
}

Chain chain_for(Relation index, const KeyView& key) {
  const Meta meta = Meta::read(index);
  if (!meta.has_list_for(key)) return chain_at(index, meta.loose);
  std::pair nearest{HUGE_VALF, meta.loose};
  walk_centres(index, meta, Query(key), [&](float distance, BlockNumber list) {
    nearest = std::min(nearest, {distance, list});
  });
  const Chain list = chain_at(index, nearest.second);
  return nearest.first <= kMostReach * list.head.reach ? list : chain_at(index, meta.loose);
}

void add_to_page(Relation index, const Pinned& pinned, const KeyView& key,
                 const ItemPointerData& row) {
  Change change(index);
  KeyPage(change.edit(pinned)).add(key, row);
  change.commit();
}

void add_after(Relation index, const Pinned& last, const KeyView& key, const ItemPointerData& row) {
  const Pinned added = Pinned::extend(index);
  Change change(index);
  KeyPage(change.edit(last)).head().next = added.block();
  KeyPage::create(change.edit(added, GENERIC_XLOG_FULL_IMAGE), KeyPage::Role::rows, key.kind)
      .add(key, row);
  change.commit();
}

// Returns where the next insert should start.
BlockNumber add_from(Relation index, BlockNumber start, const KeyView& key,
                     const ItemPointerData& row) {
  std::deque<BlockNumber> worth_trying;
  for (BlockNumber block = start;;) {
    allow_cancel();
    Pinned pinned(index, block);
    const KeyPage page(pinned.lock(BUFFER_LOCK_EXCLUSIVE));
    if (!page.is_full() || !worth_trying.empty()) worth_trying.push_back(block);
    if (worth_trying.size() > kMostPagesTried) worth_trying.pop_front();

    if (page.takes(key.kind)) {
      add_to_page(index, pinned, key, row);
    } else if (page.head().next == InvalidBlockNumber) {
      add_after(index, pinned, key, row);
    } else {
      block = page.head().next;
      continue;
    }
    return worth_trying.empty() ? block : worth_trying.front();
  }
}

}  // namespace

void move_room(Relation index, BlockNumber chain, BlockNumber room) {
  Pinned first(index, chain);
  first.lock(BUFFER_LOCK_EXCLUSIVE);
  Change change(index);
  KeyPage(change.edit(first)).head().room = room;
  change.commit();
}

bool insert(Relation index, Datum* values, bool* nulls, ItemPointer row, Relation /*table*/,
            IndexUniqueCheck /*unique*/, bool /*unchanged*/, IndexInfo* /*info*/) {
  const Scratch scratch;
  const Key key = IndexedType::of(index).key_or_null(values[0], nulls[0]);
  const auto [chain, head] = chain_for(index, key);
  if (const BlockNumber room = add_from(index, head.room, key, *row); room != head.room)
    move_room(index, chain, room);
  return false;
}

}  // namespace fg::pg::faceknn
