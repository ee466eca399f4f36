#include "search/build.h"

#include "postgres/faceknn/method.h"
#include "postgres/faceknn/sorter.h"
#include "postgres/faceknn/table.h"
#include "postgres/faceknn/team.h"

extern "C" {
#include <access/table.h>
#include <catalog/index.h>
#include <commands/progress.h>
#include <optimizer/optimizer.h>
#include <pgstat.h>
#include <utils/snapmgr.h>
}

namespace fg::pg::faceknn {
namespace {

// Phase 1 is PostgreSQL's own.
constexpr int64 kFirstPhase = 2;

struct Source {
  Relation table;
  Relation index;
  IndexInfo* info;

  // All rows, or this process's share of a parallel scan.
  IndexBuildResult read(const VisitRow& visit, TableScanDesc scan = nullptr) const {
    const IndexedType& type = IndexedType::of(index);
    int64 rows = 0;
    const double table_rows =
        scan_to_build(table, index, info, scan, [&](RowId row, std::optional<Datum> value) {
          visit(row, [&] { return value ? type.key(*value) : Key{}; });
          pgstat_progress_update_param(PROGRESS_CREATEIDX_TUPLES_DONE, ++rows);
        });
    return {table_rows, static_cast<double>(rows)};
  }
};

enum Chunk { kJob, kPlan, kScan, kSort };

struct Job {
  Oid table;
  Oid index;
  bool is_concurrent;
  size_t plan_size;
  size_t memory;  // for each process's sort
};

void place_share(const Source& source, Chunks chunks) {
  const Job& job = *chunks.at<Job>(kJob);
  SortCoordinateData share{true, -1, chunks.at<Sharedsort>(kSort)};
  TupleSorter sorter(job.memory, &share);
  TableScanDesc scan =
      call(table_beginscan_parallel, source.table, chunks.at<ParallelTableScanDescData>(kScan));
  place_rows(
      {chunks.at<uint8_t>(kPlan), job.plan_size},
      [&](const VisitRow& visit) { source.read(visit, scan); }, sorter);
  sorter.sort();
  sorter.end();
}

void help_to_build(dsm_segment* segment, Chunks chunks) {
  const Job& job = *chunks.at<Job>(kJob);
  Relation table =
      call(table_open, job.table, job.is_concurrent ? ShareUpdateExclusiveLock : ShareLock);
  Relation index =
      call(index_open, job.index, job.is_concurrent ? RowExclusiveLock : AccessExclusiveLock);
  IndexInfo* info = call(BuildIndexInfo, index);
  info->ii_Concurrent = job.is_concurrent;
  call(tuplesort_attach_shared, chunks.at<Sharedsort>(kSort), segment);
  place_share({table, index, info}, chunks);
  call(index_close, index, NoLock);
  call(table_close, table, NoLock);
}

// Places all rows, with as many workers as CREATE INDEX may have. Call end, unless an error is on
// its way.
class Placing {
 public:
  Placing(const Source& source, size_t memory) : source_(source), memory_(memory) {}

  Sorter& run(Bytes plan) {
    const int workers = IsInParallelMode()
                            ? 0
                            : call(plan_create_index_workers, RelationGetRelid(source_.table),
                                   RelationGetRelid(source_.index));
    if (workers == 0 || !run_in_team(plan, workers)) {
      place_rows(
          plan, [&](const VisitRow& visit) { source_.read(visit); }, sorter_.emplace(memory_));
    }
    return *sorter_;
  }

  void end() {
    if (sorter_) sorter_->end();
    if (team_) team_->end();
  }

 private:
  bool run_in_team(Bytes plan, int workers) {
    const bool is_concurrent = source_.info->ii_Concurrent;
    Snapshot snapshot = is_concurrent ? call(GetActiveSnapshot) : SnapshotAny;
    Team& team = team_.emplace(
        "faceknn_build_worker", workers,
        std::initializer_list<size_t>{sizeof(Job), plan.size(),
                                      call(table_parallelscan_estimate, source_.table, snapshot),
                                      call(tuplesort_estimate_shared, workers + 1)});
    if (team.segment() == nullptr) return false;
    const Chunks chunks = team.chunks();
    *chunks.at<Job>(kJob) = {RelationGetRelid(source_.table), RelationGetRelid(source_.index),
                             is_concurrent, plan.size(), memory_ / (workers + 1)};
    std::ranges::copy(plan, chunks.at<uint8_t>(kPlan));
    call(table_parallelscan_initialize, source_.table, chunks.at<ParallelTableScanDescData>(kScan),
         snapshot);
    call(tuplesort_initialize_shared, chunks.at<Sharedsort>(kSort), workers + 1, team.segment());

    SortCoordinateData merging{false, team.launch() + 1, chunks.at<Sharedsort>(kSort)};
    place_share(source_, chunks);
    team.wait();
    sorter_.emplace(memory_, &merging);
    return true;
  }

  const Source& source_;
  size_t memory_;
  std::optional<Team> team_;
  std::optional<TupleSorter> sorter_;
};

}  // namespace

// The sample's pass reads every row, so it is the one that counts them.
IndexBuildResult* build(Relation table, Relation index, IndexInfo* info) {
  auto* result = allocate<IndexBuildResult>();
  const Source source{table, index, info};
  const auto enter = [](Phase phase) {
    pgstat_progress_update_param(PROGRESS_CREATEIDX_SUBPHASE,
                                 kFirstPhase + static_cast<int64>(phase));
  };

  Meta::create(index, MAIN_FORKNUM);
  Pages pages(index);
  const auto memory = static_cast<size_t>(maintenance_memory());
  Placing placing(source, memory / 2);
  build_generation(pages,
                   {[&](const VisitRow& visit) { *result = source.read(visit); },
                    [&](Bytes plan) -> Sorter& { return placing.run(plan); }, enter, memory});
  placing.end();
  return result;
}

void build_empty(Relation index) { Meta::create(index, INIT_FORKNUM); }

char* build_phase_name(int64 phase) {
  static constexpr std::array kNames{"initializing", "sampling rows", "clustering",
                                     "sorting rows", "writing lists", "measuring recall"};
  return phase >= 1 && phase <= std::ssize(kNames) ? const_cast<char*>(kNames[phase - 1]) : nullptr;
}

}  // namespace fg::pg::faceknn

FG_WORKER_FUNCTION(faceknn_build_worker, help_to_build);
