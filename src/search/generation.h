#pragma once

// One grouping of an index's rows. A listed row has a slot, in a block of its list, and with it a
// key and codes. The centres have the first slots. Any other row is a record in one of two logs.

#include <cmath>
#include <functional>
#include <map>
#include <memory>

#include "search/codes.h"
#include "search/store.h"

namespace fg {

using Slot = uint32_t;
using BlockIndex = uint32_t;

// What a build fixes.
struct Grouping {
  KeyKind kind;        // of the listed rows
  uint32_t lists = 0;  // with centres. One more holds later rows that fit none.
  BlockIndex blocks = 0;
  uint64_t rows = 0;
  uint64_t loose_rows = 0;
  uint64_t coder_bytes = 0;

  bool has_list_for(const KeyView& key) const {
    return lists > 0 && key.kind == kind && Coder::can_encode(key);
  }
};

// The blocks that a build gave a list.
struct Extent {
  BlockIndex first = 0;
  BlockIndex blocks = 0;
  float radius = HUGE_VALF;  // of its rows in the build
};

// What inserts move.
struct Counts {
  uint64_t added_blocks = 0;
  uint64_t loose_bytes = 0;
  uint64_t null_bytes = 0;

  uint64_t& end_of(Stream log) { return log == Stream::loose ? loose_bytes : null_bytes; }
};

// What a build measured for an operator, as RecallModel reads it. All zeros if nothing.
struct RecallTable {
  // Distances and depths both go by ratios, and shares by halves.
  static constexpr size_t kDistances = 64;
  static constexpr size_t kDepths = 44;
  static constexpr size_t kShares = 12;

  float farthest;
  float usual_distance;
  std::array<std::array<float, kDepths>, kDistances> found;  // the share, from the farthest inwards
  std::array<float, kShares> excesses;
};

// Where a stream's blocks lie. One that crosses into the next page would have to be copied to be
// read.
class Spacing {
 public:
  Spacing() = default;
  static Spacing of_codes(size_t block_size, const Store& store);

  // They are mostly read one by one, and take too much room to leave gaps, unless those are small.
  static Spacing of_keys(KeyKind kind, const Store& store);

  size_t size() const { return size_; }
  uint64_t offset_of(BlockIndex block) const {
    return block / in_run_ * run_ + block % in_run_ * size_;
  }

 private:
  Spacing(size_t size, size_t run) : size_(size), run_(run), in_run_(run / size) {}

  size_t size_ = 0;
  size_t run_ = 0;  // in bytes
  BlockIndex in_run_ = 1;
};

// What a connection keeps of a generation between searches.
struct Layout {
  explicit Layout(Store& store);

  Grouping grouping;
  std::vector<Extent> lists;
  std::unique_ptr<Coder> coder;
  std::array<Spacing, kStreams> spacings;             // of the keys and the codes
  std::vector<std::vector<BlockIndex>> added_blocks;  // of each list
  size_t added_count = 0;
  std::map<Operator, RecallTable> recall_tables;  // those that have been used
};

inline constexpr std::array kLogs{Stream::loose, Stream::nulls};

// A log's record. A NULL's key has no width.
struct Record {
  static size_t size_for(KeyKind kind);
  static Record in(const uint8_t* bytes);
  static Stream log_for(KeyKind kind) { return kind.width > 0 ? Stream::loose : Stream::nulls; }
  void append_to(std::vector<uint8_t>& bytes) const;

  RowId row;
  KeyView key;
};

// It has at least the rows that were there when it was made. Keys last as the store's bytes do.
class Generation {
 public:
  Generation(Store& store, std::shared_ptr<Layout> layout);

  Store& store() const { return *store_; }
  Layout& layout() const { return *layout_; }
  const Grouping& grouping() const { return layout_->grouping; }
  const Counts& counts() const { return counts_; }

  // Also sees what has been added since.
  void refresh();

  uint32_t outliers() const { return grouping().lists; }
  uint32_t all_lists() const { return layout_->lists.size(); }
  BlockIndex centre_blocks() const { return grouping().lists / kBlockRows; }
  BlockIndex blocks() const { return grouping().blocks + counts_.added_blocks; }

  size_t blocks_in(uint32_t list) const {
    return layout_->lists[list].blocks + layout_->added_blocks[list].size();
  }
  BlockIndex block_of(uint32_t list, size_t index) const {
    const Extent& built = layout_->lists[list];
    return index < built.blocks ? built.first + index
                                : layout_->added_blocks[list][index - built.blocks];
  }

  const Spacing& spacing(Stream stream) const {
    return layout_->spacings[static_cast<size_t>(stream)];
  }

  uint64_t key_offset(Slot slot) const {
    return spacing(Stream::keys).offset_of(slot / kBlockRows) + slot % kBlockRows * key_size_;
  }
  KeyView key_at(Slot slot) const {
    return key_in(grouping().kind, store_->read(Stream::keys, key_offset(slot), key_size_));
  }
  void prefetch_key(Slot slot) const {
    store_->prefetch(Stream::keys, key_offset(slot), key_size_);
  }

  KeyView origin_of(uint32_t list) const;
  void prefetch_origin(uint32_t list) const;

  RowId row_at(Slot slot) const { return store_->get<RowId>(Stream::rows, slot * sizeof(RowId)); }
  Column<RowId> rows_in(BlockIndex block) const {
    return store_->get<Column<RowId>>(Stream::rows, block * sizeof(Column<RowId>));
  }

  // Calls visit(block, rows), and pauses now and then.
  void for_each_block(auto visit) const {
    constexpr BlockIndex kBetweenPauses = 32;
    for (BlockIndex block = centre_blocks(); block < blocks(); ++block) {
      visit(block, rows_in(block));
      if (block % kBetweenPauses == 0) pause();
    }
    pause();
  }

  // The record at an offset, which it moves to the next. Nothing at the log's end.
  std::optional<Record> next_record(Stream log, uint64_t& offset) const;

  // Lets go of the pages, and lets the host cancel.
  void pause() const;

 private:
  Store* store_;
  std::shared_ptr<Layout> layout_;
  size_t key_size_;
  Counts counts_;
};

}  // namespace fg
