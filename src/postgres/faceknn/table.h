#pragma once

// An index's table.

#include <functional>

#include "postgres/support/memory.h"
#include "search/store.h"

extern "C" {
#include <access/genam.h>
#include <access/tableam.h>
#include <executor/executor.h>
}

namespace fg::pg::faceknn {

RowId id_of(ItemPointerData row);
ItemPointerData pointer_to(RowId row);

// Is given a row and its indexed value, which is nothing if it is NULL.
using VisitValue = std::function<void(RowId, std::optional<Datum>)>;

// Visits the rows that a build must index, and returns how many the table has. If it is given a
// scan, it visits those of that scan, and ends it.
double scan_to_build(Relation table, Relation index, IndexInfo* info, TableScanDesc scan,
                     const VisitValue& visit);

// Visits the indexed rows that a scan can see.
void scan_visible(IndexScanDesc scan, const VisitValue& visit);

// Fetches a scan's rows, in the current memory context. Call end, unless an error is on its way.
class Fetcher {
 public:
  explicit Fetcher(IndexScanDesc scan);

  // Does nothing if the scan cannot see the row.
  void visit(RowId row, const VisitValue& visit);

  // Lets go of the last row's page.
  void release();
  void end();

 private:
  IndexScanDesc scan_;
  IndexInfo* info_;
  EState* state_;
  TupleTableSlot* slot_;
  IndexFetchTableData* fetch_;
};

}  // namespace fg::pg::faceknn
