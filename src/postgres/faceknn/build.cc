// A build reads the table twice: for a sample to place the centres, and to fill the lists.

#include <map>

#include "postgres/faceknn/method.h"
#include "postgres/memory.h"
#include "search/partition.h"
#include "search/reservoir.h"

extern "C" {
#include <access/tableam.h>
#include <access/xloginsert.h>
#include <commands/progress.h>
#include <pgstat.h>
}

namespace fg::pg::faceknn {
namespace {

// Phase 1 is PostgreSQL's own.
enum Phase : int64 { kSampling = 2, kClustering, kLoading };

void enter(Phase phase) { pgstat_progress_update_param(PROGRESS_CREATEIDX_SUBPHASE, phase); }

// Calls visit(row, value, is_null) for each row to index, and returns how many the table has.
template <class Visit>
double scan_table(Relation table, Relation index, IndexInfo* info, Visit visit) {
  const IndexBuildCallback callback = [](Relation, ItemPointer row, Datum* values, bool* nulls,
                                         bool, void* state) {
    guarded([&] {
      const Scratch scratch;
      (*static_cast<Visit*>(state))(*row, values[0], nulls[0]);
    });
  };
  return call(table_index_build_scan, table, index, info, true, true, callback, &visit, nullptr);
}

struct Sample {
  std::vector<Key> keys;  // bounded, and of the commonest kind
  double rows = 0;        // how many of the table's rows they stand for
};

Sample draw_sample(Relation table, Relation index, IndexInfo* info) {
  const IndexedType& type = IndexedType::of(index);
  Reservoir reservoir;
  std::vector<Key> keys;
  double memory_left = maintenance_memory() * 0.7;
  scan_table(table, index, info, [&](const ItemPointerData&, Datum value, bool is_null) {
    if (is_null) return;
    const auto slot = reservoir.place_for_next(memory_left > 0);
    if (slot == keys.size()) {
      // Clustering also holds it as floats.
      memory_left -= 3 * sizeof(Key) + 5.0 * keys.emplace_back(type.key(value)).kind.width;
    } else if (slot) {
      keys[*slot] = type.key(value);
    }
  });

  std::map<KeyKind, size_t> counts;
  for (const Key& key : keys) ++counts[key.kind];
  if (counts.empty()) return {};
  const KeyKind commonest =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  const double rows_per_key =
      static_cast<double>(reservoir.seen()) / static_cast<double>(keys.size());
  std::erase_if(
      keys, [&](const Key& key) { return key.kind != commonest || !KeyView(key).is_bounded(); });
  const double rows = rows_per_key * static_cast<double>(keys.size());
  return {std::move(keys), rows};
}

std::optional<Partition> find_partition(Relation table, Relation index, IndexInfo* info) {
  constexpr size_t kSamplesPerList = 8;
  enter(kSampling);
  const Sample sample = draw_sample(table, index, info);
  // Loading keeps one page of each list in memory.
  const auto affordable = static_cast<size_t>(maintenance_memory() / 2 / BLCKSZ);
  const size_t lists =
      Partition::lists_for(sample.rows, std::min(sample.keys.size() / kSamplesPerList, affordable));
  if (lists == 0) return std::nullopt;
  enter(kClustering);
  return Partition(sample.keys, lists);
}

// Fills pages in memory and writes each once. A page links to the one written before it, so the
// last, which has room, comes first in the chain.
class ChainWriter {
 public:
  ChainWriter(Relation index, ForkNumber fork, KeyPage::Role role)
      : index_(index), fork_(fork), role_(role) {}

  void add(const KeyView& key, const ItemPointerData& row) {
    constexpr size_t kMostOpenPages = 16;
    if (open_.size() == kMostOpenPages && !open_.contains(key.kind)) write(open_.begin());
    auto [found, is_new] = open_.try_emplace(key.kind);
    const KeyPage page =
        is_new ? KeyPage::create(found->second.data, role_, key.kind) : KeyPage(found->second.data);
    page.add(key, row);
    if (page.is_full()) write(found);
  }

  // Returns the chain's first block.
  BlockNumber finish(float reach = 0) {
    if (open_.empty() && first_ == InvalidBlockNumber) KeyPage::create(open_[{}].data, role_, {});
    while (!open_.empty()) write(open_.begin());
    Pinned first(index_, first_, nullptr, fork_);
    KeyPage::Head& head = KeyPage(first.lock(BUFFER_LOCK_EXCLUSIVE)).head();
    head.room = first_;
    head.reach = reach;
    call(MarkBufferDirty, first.buffer());
    return first_;
  }

 private:
  using OpenPages = std::map<KeyKind, PGAlignedBlock>;

  void write(OpenPages::iterator page) {
    const Pinned added = Pinned::extend(index_, fork_);
    KeyPage(page->second.data).head().next = std::exchange(first_, added.block());
    std::memcpy(added.page(), page->second.data, BLCKSZ);
    call(MarkBufferDirty, added.buffer());
    open_.erase(page);
  }

  Relation index_;
  ForkNumber fork_;
  KeyPage::Role role_;
  OpenPages open_;
  BlockNumber first_ = InvalidBlockNumber;
};

class IndexWriter {
 public:
  IndexWriter(Relation index, ForkNumber fork, std::optional<Partition> partition)
      : index_(index),
        fork_(fork),
        partition_(std::move(partition)),
        loose_(index, fork, KeyPage::Role::rows) {
    Pinned::extend(index, fork);  // for the metapage
    if (!partition_) return;
    meta_.lists = partition_->centres().size();
    meta_.listed_kind = partition_->centres()[0].kind;
    lists_.assign(meta_.lists, loose_);
    reaches_.resize(meta_.lists);
  }

  void add(const KeyView& key, const ItemPointerData& row) {
    if (!meta_.has_list_for(key)) return loose_.add(key, row);
    const auto [distance, list] = partition_->nearest_to(key);
    lists_[list].add(key, row);
    reaches_[list] = std::max(reaches_[list], distance);
  }

  void finish() {
    meta_.loose = loose_.finish();
    if (partition_) meta_.centres = finish_lists();
    {
      Pinned pinned(index_, kMetaBlock, nullptr, fork_);
      meta_.write(pinned.lock(BUFFER_LOCK_EXCLUSIVE));
      call(MarkBufferDirty, pinned.buffer());
    }
    if (fork_ == INIT_FORKNUM || RelationNeedsWAL(index_)) {
      call(log_newpage_range, index_, fork_, 0, blocks_in(index_, fork_), true);
    }
  }

 private:
  BlockNumber finish_lists() {
    ChainWriter centres(index_, fork_, KeyPage::Role::centres);
    for (size_t i = 0; i < lists_.size(); ++i) {
      const BlockNumber first = lists_[i].finish(reaches_[i]);
      ItemPointerData list;
      ItemPointerSet(&list, first, FirstOffsetNumber);
      centres.add(partition_->centres()[i], list);
    }
    return centres.finish();
  }

  Relation index_;
  ForkNumber fork_;
  std::optional<Partition> partition_;
  Meta meta_;
  ChainWriter loose_;
  std::vector<ChainWriter> lists_;
  std::vector<float> reaches_;
};

}  // namespace

IndexBuildResult* build(Relation table, Relation index, IndexInfo* info) {
  const IndexedType& type = IndexedType::of(index);
  IndexWriter writer(index, MAIN_FORKNUM, find_partition(table, index, info));
  enter(kLoading);
  auto* result = allocate<IndexBuildResult>();
  result->heap_tuples =
      scan_table(table, index, info, [&](const ItemPointerData& row, Datum value, bool is_null) {
        writer.add(type.key_or_null(value, is_null), row);
        pgstat_progress_update_param(PROGRESS_CREATEIDX_TUPLES_DONE,
                                     static_cast<int64>(++result->index_tuples));
      });
  writer.finish();
  return result;
}

void build_empty(Relation index) { IndexWriter(index, INIT_FORKNUM, std::nullopt).finish(); }

char* build_phase_name(int64 phase) {
  static constexpr std::array kNames{"initializing", "sampling rows", "clustering", "loading rows"};
  return phase >= 1 && phase <= kLoading ? const_cast<char*>(kNames[phase - 1]) : nullptr;
}

}  // namespace fg::pg::faceknn
