#include "postgres/faceknn/page.h"

#include <algorithm>
#include <cstring>

#include "base/error.h"

namespace fg::pg::faceknn {
namespace {

// The log leaves out whatever lies between pd_lower and pd_upper, so nothing may.
void clear(Page page) {
  PageInit(page, BLCKSZ, 0);
  auto* header = reinterpret_cast<PageHeader>(page);
  header->pd_lower = header->pd_upper;
}

}  // namespace

Meta Meta::read(Relation index) {
  Pinned pinned(index, kMetaBlock);
  Meta meta;
  std::memcpy(&meta, PageGetContents(pinned.lock(BUFFER_LOCK_SHARE)), sizeof meta);
  if (meta.magic != kMagic || meta.format != kFormat) {
    throw Error(Fault::binary, R"(index "{}" is not in a format that this release reads)",
                RelationGetRelationName(index))
        .with_hint("REINDEX it.");
  }
  return meta;
}

void Meta::write(Page page) const {
  clear(page);
  std::memcpy(PageGetContents(page), this, sizeof *this);
}

KeyPage KeyPage::create(Page page, Role role, KeyKind kind) {
  clear(page);
  const KeyPage created(page);
  created.head() = {kind, role, InvalidBlockNumber, InvalidBlockNumber, 0, 0, 0};
  return created;
}

void KeyPage::add(const KeyView& key, const ItemPointerData& row) const {
  if (head().live == 0) {
    head().kind = key.kind;
    head().used = 0;
  }
  const auto is_taken = [](ItemPointerData& slot) { return ItemPointerIsValid(&slot); };
  const size_t slot = std::ranges::find_if_not(rows(), is_taken) - rows().begin();
  if (slot == head().used) ++head().used;
  ++head().live;
  rows()[slot] = row;
  columns().put(slot, key);
}

void KeyPage::remove(size_t slot) const {
  ItemPointerSetInvalid(&rows()[slot]);
  if (--head().live == 0) head().used = 0;
}

}  // namespace fg::pg::faceknn
