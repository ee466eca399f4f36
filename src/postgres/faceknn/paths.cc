// Two things that an access method cannot tell the planner: that `column <-> probe < radius` is a
// condition for it, and that it serves one ordering only. This is plain C to PostgreSQL: nothing
// here has a destructor.

#include "postgres/faceknn/method.h"
#include "postgres/types/search.h"

extern "C" {
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <optimizer/optimizer.h>
#include <optimizer/paths.h>
#include <optimizer/restrictinfo.h>
#include <utils/fmgroids.h>
#include <utils/lsyscache.h>
}

namespace fg::pg::faceknn {
namespace {

set_rel_pathlist_hook_type next_hook = nullptr;

bool is_ours(const IndexOptInfo* index) {
  return reinterpret_cast<void (*)()>(index->amcostestimate) ==
         reinterpret_cast<void (*)()>(estimate_cost);
}

OpExpr* as_binary(void* node) {
  return IsA(node, OpExpr) && list_length(static_cast<OpExpr*>(node)->args) == 2
             ? static_cast<OpExpr*>(node)
             : nullptr;
}

// Which side of a comparison it holds below the other, or -1.
int lower_side(OpExpr* comparison) {
  switch (get_opcode(comparison->opno)) {
    case F_FLOAT8LT:
    case F_FLOAT8LE:
    case F_FLOAT84LT:
    case F_FLOAT84LE: return 0;
    case F_FLOAT8GT:
    case F_FLOAT8GE:
    case F_FLOAT48GT:
    case F_FLOAT48GE: return 1;
    default: return -1;
  }
}

// The condition of an index that a clause implies, if there is one.
Expr* ball_implied_by(Expr* clause, PlannerInfo* root, IndexOptInfo* index) {
  OpExpr* comparison = as_binary(clause);
  const int side = comparison == nullptr ? -1 : lower_side(comparison);
  OpExpr* distance = side < 0 ? nullptr : as_binary(list_nth(comparison->args, side));
  const Oid family = index->opfamily[0];
  if (distance == nullptr || get_op_opfamily_sortfamily(distance->opno, family) == InvalidOid)
    return nullptr;
  int strategy = 0;
  Oid type = InvalidOid;
  get_op_opfamily_properties(distance->opno, family, true, &strategy, &type, &type);
  if (static_cast<Operator>(strategy) == Operator::sealed) return nullptr;
  auto* radius = static_cast<Node*>(list_nth(comparison->args, 1 - side));
  if (exprType(radius) == FLOAT4OID) {
    radius = reinterpret_cast<Node*>(makeFuncExpr(F_FLOAT8_FLOAT4, FLOAT8OID, list_make1(radius),
                                                  InvalidOid, InvalidOid, COERCE_IMPLICIT_CAST));
  }
  for (const int own : {0, 1}) {
    auto* column = static_cast<Node*>(list_nth(distance->args, own));
    if (!match_index_to_operand(column, 0, index)) continue;
    return ball_condition(root, index, family,
                          {column, static_cast<Node*>(list_nth(distance->args, 1 - own)), radius,
                           static_cast<Operator>(strategy)});
  }
  return nullptr;
}

bool scans(void* path, const IndexOptInfo* index) {
  return IsA(path, IndexPath) && static_cast<IndexPath*>(path)->indexinfo == index;
}

// The comparison stays as a filter. Scans without the ball are dropped: if few rows match, they
// would go through the whole table.
void add_radius_paths(PlannerInfo* root, RelOptInfo* table, IndexOptInfo* index) {
  List* balls = NIL;
  for (int i = 0; i < list_length(index->indrestrictinfo); ++i) {
    auto* restriction = static_cast<RestrictInfo*>(list_nth(index->indrestrictinfo, i));
    if (!restriction_is_securely_promotable(restriction, table)) continue;
    if (Expr* ball = ball_implied_by(restriction->clause, root, index))
      balls = lappend(balls, make_simple_restrictinfo(root, ball));
  }
  if (balls == NIL) return;
  for (int i = list_length(table->pathlist) - 1; i >= 0; --i) {
    if (scans(list_nth(table->pathlist, i), index))
      table->pathlist = list_delete_nth_cell(table->pathlist, i);
  }
  List* indexes = std::exchange(table->indexlist, list_make1(index));
  List* restrictions =
      std::exchange(index->indrestrictinfo, list_concat(balls, index->indrestrictinfo));
  create_index_paths(root, table);
  index->indrestrictinfo = restrictions;
  table->indexlist = indexes;
}

// An incremental sort does the rest.
void keep_first_ordering(RelOptInfo* table, const IndexOptInfo* index) {
  for (int i = 0; i < list_length(table->pathlist); ++i) {
    auto* path = static_cast<IndexPath*>(list_nth(table->pathlist, i));
    if (!scans(path, index) || list_length(path->indexorderbys) < 2) continue;
    path->indexorderbys = list_make1(linitial(path->indexorderbys));
    path->indexorderbycols = list_make1_int(0);
    path->path.pathkeys = list_make1(linitial(path->path.pathkeys));
  }
}

void adjust_paths(PlannerInfo* root, RelOptInfo* table, Index number, RangeTblEntry* entry) {
  const bool is_scanned = !entry->inh && entry->tablesample == nullptr && !IS_DUMMY_REL(table);
  for (int i = 0; is_scanned && i < list_length(table->indexlist); ++i) {
    auto* index = static_cast<IndexOptInfo*>(list_nth(table->indexlist, i));
    if (!is_ours(index)) continue;
    add_radius_paths(root, table, index);
    keep_first_ordering(table, index);
  }
  if (next_hook != nullptr) next_hook(root, table, number, entry);
}

}  // namespace

void set_up_paths() { next_hook = std::exchange(set_rel_pathlist_hook, adjust_paths); }

}  // namespace fg::pg::faceknn
