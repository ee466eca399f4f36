// VACUUM frees slots in place. It need not wait for scans: a row that takes a freed slot, or a dead
// row's place in the table, is too new for their snapshots.

#include "postgres/faceknn/method.h"
#include "postgres/memory.h"

extern "C" {
#include <commands/vacuum.h>
}

namespace fg::pg::faceknn {
namespace {

void pause_if_asked() {
#if PG_VERSION_NUM >= 180000
  call(vacuum_delay_point, false);
#else
  call(vacuum_delay_point);
#endif
}

// Returns how many it removed.
size_t remove_dead(Relation index, const Pinned& pinned, IndexBulkDeleteCallback is_dead,
                   void* state) {
  const auto rows = KeyPage(pinned.page()).rows();
  std::vector<size_t> dead;
  for (size_t slot = 0; slot < rows.size(); ++slot) {
    if (ItemPointerIsValid(&rows[slot]) && call(is_dead, &rows[slot], state)) dead.push_back(slot);
  }
  if (dead.empty()) return 0;
  Change change(index);
  const KeyPage page(change.edit(pinned));
  for (const size_t slot : dead) page.remove(slot);
  change.commit();
  return dead.size();
}

}  // namespace

IndexBulkDeleteResult* bulk_delete(IndexVacuumInfo* info, IndexBulkDeleteResult* stats,
                                   IndexBulkDeleteCallback is_dead, void* state) {
  Meta::read(info->index);
  if (stats == nullptr) stats = allocate<IndexBulkDeleteResult>();
  stats->num_pages = blocks_in(info->index);
  stats->num_index_tuples = 0;
  std::vector<BlockNumber> advanced_chains;
  for (BlockNumber block = kMetaBlock + 1; block < stats->num_pages; ++block) {
    pause_if_asked();
    Pinned pinned(info->index, block, info->strategy);
    const KeyPage::Head& head = KeyPage(pinned.lock(BUFFER_LOCK_EXCLUSIVE)).head();
    if (head.role != KeyPage::Role::rows) continue;
    stats->tuples_removed += static_cast<double>(remove_dead(info->index, pinned, is_dead, state));
    stats->num_index_tuples += head.live;
    if (head.room != InvalidBlockNumber && head.room != block) advanced_chains.push_back(block);
  }
  if (stats->tuples_removed > 0) {
    for (const BlockNumber chain : advanced_chains) move_room(info->index, chain, chain);
  }
  return stats;
}

IndexBulkDeleteResult* clean_up(IndexVacuumInfo* /*info*/, IndexBulkDeleteResult* stats) {
  return stats;
}

}  // namespace fg::pg::faceknn
