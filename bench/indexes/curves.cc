#include "curves.h"

#include <fmt/os.h>

#include <cstdlib>

#include "pgvector.h"
#include "verdicts.h"

namespace fg {
namespace {

constexpr size_t kCurveProbes = 200;

std::vector<Search> points_to_measure(Workspace& workspace, const Column& ours,
                                      const Column& peer) {
  std::vector<Search> searches;
  for (const double recall : {0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 1.0}) {
    searches.push_back(our_search({ours}, "faceknn", recall));
  }
  for (const int ef_search : {10, 20, 40, 80, 160, 400}) {
    searches.push_back(hnsw_search({peer}, ef_search));
  }
  for (const int probes : {2, 4, 8, 16, 32, 64}) {
    if (probes < ivfflat_lists(workspace)) searches.push_back(ivfflat_search({peer}, probes));
  }
  return searches;
}

}  // namespace

void trace_curves(Workspace& workspace, const Column& ours, const Column& peer) {
  const auto scores =
      hold_contest(workspace, points_to_measure(workspace, ours, peer), kCurveProbes);
  print_scores(fmt::format("Recall against speed, {}", ours.type), scores);

  const char* folder = std::getenv("BUILD");
  auto file = fmt::output_file(
      fmt::format("{}/recall-{}.tsv", folder == nullptr ? "." : folder, ours.table));
  file.print("rows\tsearch\trecall\tqueries_a_second\n");
  for (const Score& score : scores) {
    file.print("{}\t{}\t{:.4f}\t{:.1f}\n", row_count(workspace), score.name, score.recall,
               1 / score.mean());
  }
}

}  // namespace fg
