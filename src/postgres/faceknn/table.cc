#include "postgres/faceknn/table.h"

extern "C" {
#include <catalog/index.h>
}

namespace fg::pg::faceknn {
namespace {

constexpr int kOffsetBits = 16;

}  // namespace

RowId id_of(ItemPointerData row) {
  return RowId{ItemPointerGetBlockNumber(&row)} << kOffsetBits | ItemPointerGetOffsetNumber(&row);
}

ItemPointerData pointer_to(RowId row) {
  ItemPointerData pointer;
  ItemPointerSet(&pointer, row >> kOffsetBits, static_cast<OffsetNumber>(row));
  return pointer;
}

double scan_to_build(Relation table, Relation index, IndexInfo* info, TableScanDesc scan,
                     const VisitValue& visit) {
  const Scratch scratch;
  struct State {
    const VisitValue& visit;
    MemoryContext rows;
  } state{visit, call([] {
            return AllocSetContextCreate(CurrentMemoryContext, "face_gaussian row",
                                         ALLOCSET_DEFAULT_SIZES);
          })};
  const IndexBuildCallback callback = [](Relation, ItemPointer row, Datum* values, bool* nulls,
                                         bool, void* opaque) {
    const auto& [visit, rows] = *static_cast<State*>(opaque);
    MemoryContext outer = MemoryContextSwitchTo(rows);
    guarded([&, &visit = visit] {
      visit(id_of(*row), nulls[0] ? std::nullopt : std::optional(values[0]));
    });
    MemoryContextReset(MemoryContextSwitchTo(outer));
  };
  return call(table_index_build_scan, table, index, info, true, scan == nullptr, callback, &state,
              scan);
}

// A concurrent build's scan goes by a snapshot too, and gives the rows' ids as an index has them.
void scan_visible(IndexScanDesc scan, const VisitValue& visit) {
  const Scratch scratch;
  IndexInfo* info = call(BuildIndexInfo, scan->indexRelation);
  info->ii_Concurrent = true;
  scan_to_build(
      scan->heapRelation, scan->indexRelation, info,
      call(table_beginscan_strat, scan->heapRelation, scan->xs_snapshot, 0, nullptr, true, true),
      visit);
}

Fetcher::Fetcher(IndexScanDesc scan)
    : scan_(scan),
      info_(call(BuildIndexInfo, scan->indexRelation)),
      state_(call(CreateExecutorState)),
      slot_(call(table_slot_create, scan->heapRelation, nullptr)),
      fetch_(call(table_index_fetch_begin, scan->heapRelation)) {
  call([&] { GetPerTupleExprContext(state_)->ecxt_scantuple = slot_; });
}

void Fetcher::visit(RowId row, const VisitValue& visit) {
  Datum value = 0;
  bool is_null = false;
  MemoryContext outer = CurrentMemoryContext;
  const bool is_visible = call([&] {
    ResetPerTupleExprContext(state_);
    MemoryContextSwitchTo(GetPerTupleMemoryContext(state_));
    ItemPointerData pointer = pointer_to(row);
    bool has_more = false;
    if (!table_index_fetch_tuple(fetch_, &pointer, scan_->xs_snapshot, slot_, &has_more, nullptr))
      return false;
    FormIndexDatum(info_, slot_, state_, &value, &is_null);
    return true;
  });
  if (is_visible) visit(row, is_null ? std::nullopt : std::optional(value));
  MemoryContextSwitchTo(outer);
}

void Fetcher::release() {
  call([&] {
    ExecClearTuple(slot_);
    table_index_fetch_reset(fetch_);
  });
}

void Fetcher::end() {
  call([&] {
    ExecDropSingleTupleTableSlot(slot_);
    table_index_fetch_end(fetch_);
    FreeExecutorState(state_);
  });
}

}  // namespace fg::pg::faceknn
