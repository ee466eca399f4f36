#include "search/upkeep.h"

#include "search/partition.h"
#include "search/recall_model.h"

namespace fg {
namespace {

void add_to_log(Generation& generation, const Record& record) {
  std::vector<uint8_t> bytes;
  record.append_to(bytes);
  const Stream log = Record::log_for(record.key.kind);
  Counts counts = generation.counts();
  generation.store().write(log, counts.end_of(log), bytes);
  counts.end_of(log) += bytes.size();
  generation.store().write(Stream::counts, 0, bytes_of_one(counts));
}

// In the last block, or else in a few others. Inserts into a long list start at different ones.
std::optional<Slot> free_slot(const Generation& generation, uint32_t list, RowId row) {
  constexpr size_t kMostBlocksTried = 24;
  const size_t blocks = generation.blocks_in(list);
  const size_t start = row * 0x9E3779B97F4A7C15 >> 32;
  for (size_t i = 0; blocks > 0 && i <= std::min(blocks, kMostBlocksTried); ++i) {
    const BlockIndex block = generation.block_of(list, i == 0 ? blocks - 1 : (start + i) % blocks);
    const Column<RowId> rows = generation.rows_in(block);
    if (const auto* free = std::ranges::find(rows, 0); free != rows.end())
      return block * kBlockRows + (free - rows.begin());
  }
  return std::nullopt;
}

void add_to_list(Generation& generation, const Record& record, const Place& place) {
  const uint32_t list = place.list;
  Store& store = generation.store();
  const Coder& coder = *generation.layout().coder;
  const std::optional<Slot> free = free_slot(generation, list, record.row);
  const Slot slot = free.value_or(generation.blocks() * kBlockRows);
  const auto offset_in = [&](size_t layer) {
    return generation.spacing(codes_of(layer)).offset_of(slot / kBlockRows);
  };

  CodeBlock codes = coder.empty_block();
  for (size_t layer = 0; free && layer < codes.size(); ++layer) {
    const size_t size = codes[layer].size();
    std::copy_n(store.read(codes_of(layer), offset_in(layer), size), size, codes[layer].begin());
  }
  coder.place(place.codes.data(), slot % kBlockRows, codes);
  for (size_t layer = 0; layer < codes.size(); ++layer)
    store.write(codes_of(layer), offset_in(layer), codes[layer]);
  std::vector<uint8_t> key;
  append_key(record.key, key);
  store.write(Stream::keys, generation.key_offset(slot), key);
  if (free) return store.write(Stream::rows, slot * sizeof(RowId), bytes_of_one(record.row));

  Counts counts = generation.counts();
  store.write(Stream::rows, slot * sizeof(RowId), bytes_of_one(Column<RowId>{record.row}));
  store.write(Stream::owners, counts.added_blocks++ * sizeof list, bytes_of_one(list));
  store.write(Stream::counts, 0, bytes_of_one(counts));
}

uint64_t count_of(const Column<RowId>& rows) { return kBlockRows - std::ranges::count(rows, 0); }

// Frees rows a batch at a time.
class Eraser {
 public:
  Eraser(Store& store, Stream stream, const Exclusively& exclusively)
      : store_(store), stream_(stream), exclusively_(exclusively) {}

  void erase(uint64_t offset) {
    static constexpr RowId kFree = 0;
    constexpr uint64_t kMostPages = 4;
    if (!pieces_.empty() && offset - pieces_[0].offset > kMostPages * store_.page_bytes()) finish();
    pieces_.push_back({offset, bytes_of_one(kFree)});
  }

  uint64_t finish() {
    store_.release();
    if (!pieces_.empty()) exclusively_([&] { store_.write_all(stream_, pieces_); });
    erased_ += pieces_.size();
    pieces_.clear();
    return erased_;
  }

 private:
  Store& store_;
  Stream stream_;
  const Exclusively& exclusively_;
  std::vector<Store::Piece> pieces_;
  uint64_t erased_ = 0;
};

}  // namespace

// A row that lies beyond those of the build is not of the kind that the index has measured, and a
// search could not tell where to look for it.
std::optional<Place> place_for(const Generation& generation, const KeyView& key) {
  constexpr size_t kCentresTried = 8;
  constexpr float kMostRadius = 1.05F;
  if (!generation.grouping().has_list_for(key)) return std::nullopt;
  const Criteria criteria(Query(Operator::usual, key));
  const Query euclidean(key);
  ListOrder order(generation, *scorer_for(generation, criteria, Aim{Aim::guess}),
                  *criteria.query());
  std::pair nearest{HUGE_VALF, generation.outliers()};
  for (const uint32_t list : order.first(kCentresTried))
    nearest = std::min(nearest, {euclidean.bound(generation.key_at(list)), list});
  auto [distance, list] = nearest;
  if (distance > kMostRadius * generation.layout().lists[list].radius) list = generation.outliers();
  const Key origin = Key::copy_of(generation.origin_of(list));
  generation.pause();
  return Place{list, generation.layout().coder->encode(std::array{Key::copy_of(key)},
                                                       std::array<KeyView, 1>{origin})};
}

void add_row(Generation& generation, const Record& record, const std::optional<Place>& place) {
  if (place) {
    add_to_list(generation, record, *place);
  } else {
    add_to_log(generation, record);
  }
  generation.refresh();
}

uint64_t remove_rows(const Generation& generation, const std::function<bool(RowId)>& is_dead,
                     const Exclusively& exclusively) {
  Eraser slots(generation.store(), Stream::rows, exclusively);
  generation.for_each_block([&](BlockIndex block, const Column<RowId>& rows) {
    for (size_t i = 0; i < kBlockRows; ++i) {
      if (rows[i] != 0 && is_dead(rows[i])) slots.erase((block * kBlockRows + i) * sizeof(RowId));
    }
  });
  uint64_t removed = slots.finish();
  for (const Stream log : kLogs) {
    Eraser records(generation.store(), log, exclusively);
    for (uint64_t start = 0, end = 0; const auto record = generation.next_record(log, end);
         start = end) {
      if (record->row != 0 && is_dead(record->row)) records.erase(start);
    }
    removed += records.finish();
  }
  return removed;
}

Census::Census(const Generation& generation) {
  generation.for_each_block(
      [&](BlockIndex /*block*/, const Column<RowId>& ids) { rows += count_of(ids); });
  for (size_t i = 0;
       generation.grouping().lists > 0 && i < generation.blocks_in(generation.outliers()); ++i)
    unguided += count_of(generation.rows_in(generation.block_of(generation.outliers(), i)));
  for (const Stream log : kLogs) {
    for (uint64_t offset = 0; const auto record = generation.next_record(log, offset);) {
      if (record->row == 0) {
        ++removed;
      } else {
        ++rows;
        ++(log == Stream::loose ? unguided : nulls);
      }
    }
  }
  generation.pause();
}

// Each is a share of the rows, so that all regroupings together take a few times the last one's
// work.
bool needs_regrouping(const Generation& generation, const Census& census) {
  constexpr uint64_t kFew = 256;
  const Grouping& grouping = generation.grouping();
  const uint64_t rows = census.rows - census.nulls;
  const bool has_grown = rows > grouping.rows + grouping.rows / 8;
  const bool has_drifted =
      census.unguided > grouping.loose_rows + grouping.loose_rows / 8 + rows / 50 + kFew;
  const bool has_emptied =
      census.removed > census.rows / 2 + kFew || generation.blocks() * kBlockRows > 4 * rows + kFew;
  const bool suits_lists = Partition::lists_for(static_cast<double>(rows), SIZE_MAX) > 0;
  return has_emptied || (suits_lists && (has_grown || has_drifted));
}

}  // namespace fg
