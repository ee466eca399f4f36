#include "search/build.h"

#include "postgres/faceknn/method.h"
#include "postgres/faceknn/sorter.h"
#include "postgres/faceknn/table.h"

extern "C" {
#include <commands/progress.h>
#include <pgstat.h>
}

namespace fg::pg::faceknn {
namespace {

// Phase 1 is PostgreSQL's own.
constexpr int64 kFirstPhase = 2;

}  // namespace

IndexBuildResult* build(Relation table, Relation index, IndexInfo* info) {
  const IndexedType& type = IndexedType::of(index);
  auto* result = allocate<IndexBuildResult>();
  const auto read_rows = [&](const VisitRow& visit) {
    result->index_tuples = 0;
    result->heap_tuples =
        scan_to_build(table, index, info, [&](RowId row, std::optional<Datum> value) {
          visit(row, [&] { return value ? type.key(*value) : Key{}; });
          pgstat_progress_update_param(PROGRESS_CREATEIDX_TUPLES_DONE,
                                       static_cast<int64>(++result->index_tuples));
        });
  };
  const auto enter = [](Phase phase) {
    pgstat_progress_update_param(PROGRESS_CREATEIDX_SUBPHASE,
                                 kFirstPhase + static_cast<int64>(phase));
  };

  Meta::create(index, MAIN_FORKNUM);
  Pages pages(index);
  const auto memory = static_cast<size_t>(maintenance_memory());
  TupleSorter sorter(memory / 2);
  build_generation(pages, {read_rows, enter, sorter, memory});
  sorter.end();
  return result;
}

void build_empty(Relation index) { Meta::create(index, INIT_FORKNUM); }

char* build_phase_name(int64 phase) {
  static constexpr std::array kNames{"initializing", "sampling rows", "clustering",
                                     "sorting rows", "writing lists", "measuring recall"};
  return phase >= 1 && phase <= std::ssize(kNames) ? const_cast<char*>(kNames[phase - 1]) : nullptr;
}

}  // namespace fg::pg::faceknn
