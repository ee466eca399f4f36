// VACUUM frees slots in place, and regroups. It need not wait for scans: a row that takes a freed
// slot, or a dead row's place in the table, is too new for their snapshots.

#include "base/cancel.h"
#include "base/scoped_value.h"
#include "postgres/faceknn/method.h"
#include "postgres/faceknn/sorter.h"
#include "postgres/faceknn/table.h"
#include "search/regrouping.h"

extern "C" {
#include <commands/vacuum.h>
#include <postmaster/autovacuum.h>
}

namespace fg::pg::faceknn {
namespace {

bool is_autovacuum() { return MyBackendType == B_AUTOVAC_WORKER; }

void delay() {
#if PG_VERSION_NUM >= 180000
  call(vacuum_delay_point, false);
#else
  call(vacuum_delay_point);
#endif
}

// While it lives, each chance to cancel is also one for VACUUM's delay.
class Throttle {
  ScopedValue<CancelHook> hook_{cancel_hook, delay};
};

Exclusively exclusively_in(Relation index) {
  return [index](const std::function<void()>& work) {
    const WriteLock lock(index);
    work();
  };
}

// Inserts go on meanwhile, and a crash leaves the old generation as it was.
void regroup(Pages& current, Relation index) {
  const Scratch scratch;
  const size_t memory = is_autovacuum() && autovacuum_work_mem > 0
                            ? autovacuum_work_mem * size_t{1024}
                            : static_cast<size_t>(maintenance_memory());
  Regrouping regrouping(current.generation());
  Pages next(index, current);
  {
    const Throttle throttle;
    TupleSorter sorter(memory / 2);
    regrouping.build(next, sorter, memory);
    sorter.end();
  }
  regrouping.catch_up(next.generation(), exclusively_in(index), [&] { next.make_current(); });
}

}  // namespace

IndexBulkDeleteResult* bulk_delete(IndexVacuumInfo* info, IndexBulkDeleteResult* stats,
                                   IndexBulkDeleteCallback is_dead, void* state) {
  if (stats == nullptr) stats = allocate<IndexBulkDeleteResult>();
  const Throttle throttle;
  Pages pages(info->index);
  const auto is_row_dead = [&](RowId row) {
    ItemPointerData pointer = pointer_to(row);
    return call(is_dead, &pointer, state);
  };
  stats->tuples_removed += static_cast<double>(
      remove_rows(pages.generation(), is_row_dead, exclusively_in(info->index)));
  return stats;
}

// Autovacuum analyses a growing table twice as often as it vacuums it, so that regroups too.
IndexBulkDeleteResult* clean_up(IndexVacuumInfo* info, IndexBulkDeleteResult* stats) {
  if (info->analyze_only && !is_autovacuum()) return stats;
  Pages pages(info->index);
  const Census census(pages.generation());
  if (needs_regrouping(pages.generation(), census)) regroup(pages, info->index);
  if (stats == nullptr) stats = allocate<IndexBulkDeleteResult>();
  stats->num_pages = blocks_in(info->index);
  stats->num_index_tuples = static_cast<double>(census.rows);
  return stats;
}

}  // namespace fg::pg::faceknn
