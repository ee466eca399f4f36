// The executor reorders what GiST finds, and some releases lose a row's ctid as they do. FOR UPDATE
// would then fail, and a DELETE by ctid delete nothing. So such a query is sorted instead. This is
// plain C to PostgreSQL: nothing here has a destructor.

#include "postgres/gist/paths.h"

#include "postgres/support/function.h"

extern "C" {
#include <access/sysattr.h>
#include <catalog/pg_am.h>
#include <optimizer/optimizer.h>
#include <optimizer/paths.h>
#include <optimizer/restrictinfo.h>
#include <utils/lsyscache.h>
}

namespace fg::pg::gist {
namespace {

set_rel_pathlist_hook_type next_hook = nullptr;

bool is_our_ordering(const IndexPath* path) {
  if (path->indexinfo->relam != GIST_AM_OID) return false;
  for (int i = 0; i < list_length(path->indexorderbys); ++i) {
    const Oid support =
        get_func_support(get_opcode(static_cast<OpExpr*>(list_nth(path->indexorderbys, i))->opno));
    if (support != InvalidOid && std::string_view(get_func_name(support)) == "face_gist_support")
      return true;
  }
  return false;
}

bool needs_ctid(const RelOptInfo* table) {
  List* used =
      list_concat(extract_actual_clauses(table->baserestrictinfo, false), table->reltarget->exprs);
  Bitmapset* columns = nullptr;
  pull_varattnos(reinterpret_cast<Node*>(used), table->relid, &columns);
  return bms_is_member(SelfItemPointerAttributeNumber - FirstLowInvalidHeapAttributeNumber,
                       columns);
}

void adjust_paths(PlannerInfo* root, RelOptInfo* table, Index number, RangeTblEntry* entry) {
  for (int i = 0; i < list_length(table->pathlist); ++i) {
    auto* path = static_cast<IndexPath*>(list_nth(table->pathlist, i));
    if (!IsA(path, IndexPath) || !is_our_ordering(path) || !needs_ctid(table)) continue;
    path->indexorderbys = path->indexorderbycols = path->path.pathkeys = NIL;
  }
  if (next_hook != nullptr) next_hook(root, table, number, entry);
}

// The planner calls it for a distance, and so loads the library before it makes any path.
Datum support() { return 0; }

}  // namespace

void set_up_paths() { next_hook = std::exchange(set_rel_pathlist_hook, adjust_paths); }

}  // namespace fg::pg::gist

FG_FUNCTION(face_gist_support, gist::support);
