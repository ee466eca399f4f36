#pragma once

// The access method's parts, for its handler to list.

#include "postgres/faceknn/pages.h"
#include "postgres/types/sealed_probe.h"

extern "C" {
#include <access/amapi.h>
#include <access/genam.h>
}

namespace fg::pg::faceknn {

// What an operator class's one support function returns.
struct IndexedType {
  static constexpr uint16 kSupportNumber = 1;

  Key (*key)(Datum value);
  Query (*query)(Operator op, Datum probe);
  bool (*are_comparable)(Datum a, Datum b);
  Order (*unseal)(Datum sealed);  // null if the class has no such operator

  static const IndexedType& of(Relation index);
};

IndexBuildResult* build(Relation table, Relation index, IndexInfo* info);
void build_empty(Relation index);
char* build_phase_name(int64 phase);

bool insert(Relation index, Datum* values, bool* nulls, ItemPointer row, Relation table,
            IndexUniqueCheck unique, bool unchanged, IndexInfo* info);

IndexBulkDeleteResult* bulk_delete(IndexVacuumInfo* info, IndexBulkDeleteResult* stats,
                                   IndexBulkDeleteCallback is_dead, void* state);
IndexBulkDeleteResult* clean_up(IndexVacuumInfo* info, IndexBulkDeleteResult* stats);

IndexScanDesc begin_scan(Relation index, int conditions, int orderings);
void restart_scan(IndexScanDesc scan, ScanKey conditions, int, ScanKey orderings, int);
bool next_row(IndexScanDesc scan, ScanDirection direction);
int64 fill_bitmap(IndexScanDesc scan, TIDBitmap* bitmap);
void end_scan(IndexScanDesc scan);

void set_up_paths();
void estimate_cost(PlannerInfo* root, IndexPath* path, double loops, Cost* startup, Cost* total,
                   Selectivity* selectivity, double* correlation, double* pages);

}  // namespace fg::pg::faceknn
