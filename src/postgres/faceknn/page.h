#pragma once

// The index is a metapage, and chains of pages that hold keys in columns:
//
//   - the centres, each of which names the first page of its list
//   - the lists, which hold the rows nearest to each centre
//   - the loose rows: NULLs, and whatever the centres were not made for
//
// A row never moves, and a page never leaves its chain. So a scan that reads each page once finds
// each row once, with no lock held between pages, on a standby too.

#include <span>

#include "postgres/faceknn/buffer.h"
#include "search/query.h"

namespace fg::pg::faceknn {

inline constexpr BlockNumber kMetaBlock = 0;

struct Meta {
  static constexpr uint32 kMagic = 0xFACE6A55;
  static constexpr uint32 kFormat = 1;

  uint32 magic = kMagic;
  uint32 format = kFormat;
  KeyKind listed_kind;
  uint32 lists = 0;
  BlockNumber centres = InvalidBlockNumber;
  BlockNumber loose = InvalidBlockNumber;

  static Meta read(Relation index);
  void write(Page page) const;

  bool has_list_for(const KeyView& key) const {
    return lists > 0 && key.kind == listed_kind && key.is_bounded();
  }
};

// Any page but the metapage. All its keys are of one kind; a NULL's has no width.
class KeyPage {
 public:
  enum class Role : uint32 { none, rows, centres };  // a crash can leave a page of zeros

  struct Head {
    KeyKind kind;
    Role role;
    BlockNumber next;
    BlockNumber room;  // on a chain's first page only: where to start looking for a free slot
    float reach;  // on a list's first page only: how far its rows lay from the centre when built
    uint16 used;  // slots past this were never filled
    uint16 live;
  };

  explicit KeyPage(Page page) : page_(page) {}

  // Empties it for keys of a kind, and makes it the end of a chain.
  static KeyPage create(Page page, Role role, KeyKind kind);

  Head& head() const { return *reinterpret_cast<Head*>(PageGetContents(page_)); }
  size_t capacity() const { return capacity_for(head().kind); }
  KeyColumns columns() const {
    return {head().kind, capacity(), reinterpret_cast<std::byte*>(&head() + 1)};
  }

  // Invalid in a free slot. A centre's block number is its list's first page.
  std::span<ItemPointerData> rows() const {
    const KeyColumns keys = columns();
    std::byte* after_keys =
        keys.data + SHORTALIGN(keys.capacity * KeyColumns::bytes_per_key(keys.kind));
    return {reinterpret_cast<ItemPointerData*>(after_keys), head().used};
  }

  bool is_full() const { return head().live == capacity(); }
  bool takes(KeyKind kind) const { return head().live == 0 || (kind == head().kind && !is_full()); }
  void add(const KeyView& key, const ItemPointerData& row) const;
  void remove(size_t slot) const;

  // The rows lie after the keys, so the kernels never run over the page's end.
  static size_t capacity_for(KeyKind kind) {
    constexpr size_t kRoom =
        BLCKSZ - MAXALIGN(SizeOfPageHeaderData) - sizeof(Head) - KeyColumns::kColumnOverrun;
    return kRoom / (KeyColumns::bytes_per_key(kind) + sizeof(ItemPointerData));
  }

  // The most that any page holds, with room for the kernels to run over.
  static constexpr size_t kMostSlots = BLCKSZ / sizeof(Scales) + KeyColumns::kColumnOverrun;

 private:
  Page page_;
};

}  // namespace fg::pg::faceknn
