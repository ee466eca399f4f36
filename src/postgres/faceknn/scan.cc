// The index hands out rows with lower bounds. The executor rechecks them, and holds each back until
// no later row can be nearer.

#include "postgres/faceknn/index_rows.h"

extern "C" {
#include <access/relscan.h>
#include <pgstat.h>
}

namespace fg::pg::faceknn {
namespace {

// Made at the first fetch, since a scan can be restarted many times, or never read.
class Search {
 public:
  explicit Search(IndexScanDesc scan) : rows_(scan) {
    pgstat_count_index_scan(scan->indexRelation);
#if PG_VERSION_NUM >= 180000
    if (scan->instrument != nullptr) ++scan->instrument->nsearches;
#endif
    if (scan->numberOfOrderBys == 0) return;
    ranking_.emplace(rows_,
                     Ranking::Options{recall_setting, rows_.leap(), work_mem * size_t{1024}});
  }

  std::optional<Candidate> next() { return ranking_ ? ranking_->next() : next_in_any_order(); }

 private:
  std::optional<Candidate> next_in_any_order() {
    constexpr BlockNumber kBlocksAtOnce = 32;
    while (pending_.empty() && block_ < rows_.blocks()) {
      const BlockNumber end = block_ + std::min(kBlocksAtOnce, rows_.blocks() - block_);
      rows_.read_blocks(std::exchange(block_, end), end, [&](const RowSource::Batch& batch) {
        batch.for_each_up_to(HUGE_VALF,
                             [&](const Candidate& candidate) { pending_.push_back(candidate); });
      });
    }
    if (pending_.empty()) return std::nullopt;
    const Candidate candidate = pending_.back();
    pending_.pop_back();
    return candidate;
  }

  IndexRows rows_;
  std::optional<Ranking> ranking_;
  BlockNumber block_ = kMetaBlock + 1;
  std::vector<Candidate> pending_;
};

std::optional<Search>& search_of(IndexScanDesc scan) {
  return *static_cast<std::optional<Search>*>(scan->opaque);
}

std::optional<Candidate> next_candidate(IndexScanDesc scan) {
  std::optional<Search>& search = search_of(scan);
  if (!search) search.emplace(scan);
  return search->next();
}

}  // namespace

IndexScanDesc begin_scan(Relation index, int conditions, int orderings) {
  IndexScanDesc scan = call(RelationGetIndexScan, index, conditions, orderings);
  scan->opaque = make_in<std::optional<Search>>(CurrentMemoryContext);
  // Only the first ordering is bounded. The rest stay at 0, which is below any distance.
  scan->xs_orderbyvals = allocate<Datum>(orderings * sizeof(Datum));
  scan->xs_orderbynulls = allocate<bool>(orderings * sizeof(bool));
  return scan;
}

void restart_scan(IndexScanDesc scan, ScanKey conditions, int /*count*/, ScanKey orderings,
                  int /*count*/) {
  search_of(scan).reset();
  if (conditions != nullptr) std::copy_n(conditions, scan->numberOfKeys, scan->keyData);
  if (orderings != nullptr) std::copy_n(orderings, scan->numberOfOrderBys, scan->orderByData);
}

bool next_row(IndexScanDesc scan, ScanDirection /*direction*/) {
  const std::optional<Candidate> candidate = next_candidate(scan);
  if (!candidate) return false;
  scan->xs_heaptid = IndexRows::pointer_to(candidate->row);
  scan->xs_recheck = scan->numberOfKeys > 0;
  if (scan->numberOfOrderBys > 0) {
    scan->xs_recheckorderby = true;
    scan->xs_orderbyvals[0] = Float8GetDatum(candidate->bound);
    scan->xs_orderbynulls[0] = std::isinf(candidate->bound);
  }
  return true;
}

int64 fill_bitmap(IndexScanDesc scan, TIDBitmap* bitmap) {
  int64 count = 0;
  for (; const std::optional<Candidate> candidate = next_candidate(scan); ++count) {
    ItemPointerData row = IndexRows::pointer_to(candidate->row);
    call(tbm_add_tuples, bitmap, &row, 1, true);
  }
  return count;
}

void end_scan(IndexScanDesc scan) { search_of(scan).reset(); }

}  // namespace fg::pg::faceknn
