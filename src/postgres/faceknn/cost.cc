// What the planner is told. This is plain C to PostgreSQL: nothing here has a destructor.

#include <cmath>

#include "postgres/faceknn/method.h"
#include "postgres/search.h"

extern "C" {
#include <optimizer/cost.h>
#include <optimizer/optimizer.h>
#include <utils/selfuncs.h>
#include <utils/spccache.h>
}

namespace fg::pg::faceknn {
namespace {

// Rows that are fetched and put back before the first is known to be nearest.
constexpr double kFirstRechecks = 10;

// The executor copies each row into a queue, and the scan may have to be repeated to feed it.
constexpr double kOperatorsPerOrderedRow = 40;

double share_read(const IndexPath* path) {
  if (recall_setting >= 1 || path->indexclauses != NIL) return 1;
  // As measured on faces: about the work of 35√rows at 0.95.
  return std::min(8 / std::sqrt((1 - recall_setting) * std::max(path->indexinfo->tuples, 1.0)),
                  1.0);
}

}  // namespace

void estimate_cost(PlannerInfo* root, IndexPath* path, double /*loops*/, Cost* startup, Cost* total,
                   Selectivity* selectivity, double* correlation, double* pages) {
  const IndexOptInfo* index = path->indexinfo;
  List* conditions = add_predicate_to_index_quals(path->indexinfo,
                                                  get_quals_from_indexclauses(path->indexclauses));
  *selectivity = clauselist_selectivity(root, conditions, static_cast<int>(index->rel->relid),
                                        JOIN_INNER, nullptr);
  *correlation = 0;
  *pages = index->pages;

  const bool is_ordered = path->indexorderbys != NIL;
  if (!is_ordered && path->indexclauses == NIL) {
    // As for count(*). An index-only scan would be wrong, since no pin holds VACUUM back.
    *startup = *total = disable_cost * disable_cost;
#if PG_VERSION_NUM >= 180000
    path->path.disabled_nodes += 2;
#endif
    return;
  }

  double random_page = 0;
  double sequential_page = 0;
  get_tablespace_page_costs(index->reltablespace, &random_page, &sequential_page);
  const Cost reading =
      share_read(path) * (index->pages * sequential_page + index->tuples * cpu_operator_cost);
  const double rows = *selectivity * index->rel->tuples;
  const Cost probes = index_other_operands_eval_cost(root, path->indexorderbys);
  *startup = is_ordered ? probes + reading + std::min(kFirstRechecks, rows / 8) * random_page : 0;
  *total = (is_ordered ? *startup + rows * kOperatorsPerOrderedRow * cpu_operator_cost : reading) +
           rows * cpu_index_tuple_cost;
}

}  // namespace fg::pg::faceknn
