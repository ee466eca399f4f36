// What the planner is told.

#include <cmath>

#include "postgres/faceknn/method.h"
#include "postgres/types/search.h"
#include "search/recall_model.h"

extern "C" {
#include <optimizer/cost.h>
#include <optimizer/optimizer.h>
#include <utils/selfuncs.h>
#include <utils/spccache.h>
}

namespace fg::pg::faceknn {
namespace {

// Rows that are measured before the first is known to be nearest.
constexpr double kFirstRechecks = 10;

// Each row is measured and sorted, and the search may have to be repeated.
constexpr double kOperatorsPerOrderedRow = 40;

// Of the index's pages and rows, by what it has measured on itself.
double share_read(const IndexPath* path, Relation index) try {
  constexpr double kShareOfCodes = 0.5;
  Pages pages(index);
  const Generation generation = pages.generation();
  const double lists = generation.grouping().lists;
  if (lists == 0) return 1;
  const double opened =
      recall_setting < 1 && path->indexclauses == NIL
          ? static_cast<double>(
                RecallModel(generation, Operator::usual).usual_lists(1 - recall_setting))
          : lists;
  const double loose_pages = static_cast<double>(generation.counts().loose_bytes) / BLCKSZ;
  return std::min(loose_pages / path->indexinfo->pages + kShareOfCodes * opened / lists, 1.0);
} catch (const Outdated&) {
  return 1;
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
  Relation opened = index_open(index->indexoid, NoLock);
  const double share = guarded([&] { return share_read(path, opened); });
  index_close(opened, NoLock);
  // Keys are smaller than their values. A table that looks smaller has those in TOAST, which the
  // planner does not count against its rivals.
  const Cost reading = share * (std::min(index->pages, index->rel->pages) * sequential_page +
                                index->tuples * cpu_operator_cost);
  const double rows = *selectivity * index->rel->tuples;
  const Cost probes = index_other_operands_eval_cost(root, path->indexorderbys);
  *startup = is_ordered ? probes + reading + std::min(kFirstRechecks, rows / 8) * random_page : 0;
  *total = (is_ordered ? *startup + rows * kOperatorsPerOrderedRow * cpu_operator_cost : reading) +
           rows * cpu_index_tuple_cost;
}

}  // namespace fg::pg::faceknn
