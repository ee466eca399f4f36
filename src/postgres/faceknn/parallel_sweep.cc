// Workers only score codes, and the scan itself ranks what they found. Under a Gather Merge each
// would have to rank hundreds of rows before its queue let the first one out.

#include <atomic>

#include "postgres/faceknn/sweeps.h"
#include "postgres/faceknn/team.h"

extern "C" {
#include <optimizer/cost.h>
#include <optimizer/optimizer.h>
#include <utils/guc.h>
#include <utils/snapmgr.h>
}

namespace fg::pg::faceknn {
namespace {

using Entry = Pool<Slot>::Entry;

enum Chunk { kJob, kProbe, kLists, kOutcomes, kEntries };

struct Job {
  Oid index;
  uint32 generation;
  Operator op;
  std::optional<double> cut_off;
  Limits limits;
  size_t capacity;
  std::atomic<uint32_t> next_list = 0;
  std::atomic<bool> is_outdated = false;
};

struct Outcome {
  size_t entries = 0;
  float limit = HUGE_VALF;
};

void sweep_share(Chunks chunks, const Generation& generation, Tally& tally) try {
  constexpr uint32_t kShares = 256;
  Job& job = *chunks.at<Job>(kJob);
  const std::span lists(chunks.at<uint32_t>(kLists), generation.all_lists());
  const uint32_t share = lists.size() / kShares + 1;
  Sweep sweep(generation, {tally});
  for (uint32_t first = 0; (first = job.next_list.fetch_add(share)) < lists.size();)
    sweep.over_lists(lists.subspan(first, std::min<size_t>(share, lists.size() - first)));
} catch (const Outdated&) {
  chunks.at<Job>(kJob)->is_outdated = true;
}

// One that comes too late for the generation takes no share of it.
void help_with(Job& job, Relation index, Chunks chunks) try {
  Pages pages(index);
  if (pages.meta().generation != job.generation) return;
  const Generation generation = pages.generation();
  const PlainSearch search{index, job.op,
                           std::string(whole_datum(PointerGetDatum(chunks.at<char>(kProbe)))),
                           job.cut_off};
  const Criteria criteria = search.criteria_for(search.probe);
  Tally tally(generation, criteria, job.limits);
  tally.pool = {job.capacity, criteria.cut_off()};
  sweep_share(chunks, generation, tally);
  const std::vector<Entry> entries = tally.pool.take_all();
  std::ranges::copy(entries, chunks.at<Entry>(kEntries) + ParallelWorkerNumber * job.capacity);
  chunks.at<Outcome>(kOutcomes)[ParallelWorkerNumber] = {entries.size(), tally.pool.limit()};
} catch (const Outdated&) {
}

void help_to_sweep(dsm_segment* /*segment*/, Chunks chunks) {
  Job& job = *chunks.at<Job>(kJob);
  Relation index = call(index_open, job.index, AccessShareLock);
  help_with(job, index, chunks);
  call(index_close, index, AccessShareLock);
}

bool has_huge_pages() {
  const char* name = PG_VERSION_NUM >= 170000 ? "huge_pages_status" : "huge_pages";
  return std::string_view(call(GetConfigOption, name, false, false)) == "on";
}

// A new process must map each page that it reads. With small pages that takes longer than scoring
// them.
int workers_for(const SweepRequest& request, const Tally& tally) {
  static const double set_ups_for_worker = has_huge_pages() ? 32 : 1e6;
  if (!IsUnderPostmaster || IsInParallelMode() || !ActiveSnapshotSet() ||
      RelationUsesLocalBuffers(request.search.index))
    return 0;
  const double pages =
      static_cast<double>(request.generation.blocks() *
                          request.generation.spacing(tally.scorer->stream()).size()) /
      BLCKSZ;
  return static_cast<int>(
      std::min<double>(max_parallel_workers_per_gather,
                       pages * seq_page_cost / (set_ups_for_worker * parallel_setup_cost + 1)));
}

}  // namespace

bool sweep_in_parallel(const SweepRequest& request, std::span<const uint32_t> lists, Tally& tally) {
  const int workers = workers_for(request, tally);
  if (workers == 0) return false;
  const auto& [search, pages, generation, limits] = request;
  const size_t capacity = tally.pool.capacity();
  Team team("faceknn_sweep_worker", workers,
            {sizeof(Job), search.probe.size(), lists.size_bytes(), workers * sizeof(Outcome),
             workers * capacity * sizeof(Entry)});
  const Chunks chunks = team.chunks();
  Job& job = *new (chunks.at<Job>(kJob)) Job{RelationGetRelid(search.index),
                                             pages.meta().generation,
                                             search.op,
                                             search.cut_off,
                                             limits,
                                             capacity};
  std::ranges::copy(search.probe, chunks.at<char>(kProbe));
  std::ranges::copy(lists, chunks.at<uint32_t>(kLists));
  const std::span outcomes(chunks.at<Outcome>(kOutcomes), workers);
  std::ranges::fill(outcomes, Outcome{});

  team.launch();
  sweep_share(chunks, generation, tally);
  team.wait();
  for (const Entry* entries = chunks.at<Entry>(kEntries); const Outcome& outcome : outcomes)
    tally.pool.merge({std::exchange(entries, entries + capacity), outcome.entries}, outcome.limit);
  const bool is_outdated = job.is_outdated;
  team.end();
  if (is_outdated) throw Outdated();
  return true;
}

}  // namespace fg::pg::faceknn

FG_WORKER_FUNCTION(faceknn_sweep_worker, help_to_sweep);
