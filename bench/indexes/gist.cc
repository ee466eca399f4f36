// GiST against a sequential scan, and its build against pgvector's HNSW.

#include "parts.h"
#include "suite.h"
#include "verdicts.h"

namespace fg {
namespace {

constexpr std::string_view kGist = "gist";

void build(Workspace& workspace) {
  const Index gist{kFaces, kGist};
  const Index hnsw{kPaired, "hnsw"};
  const Build peer = provide_index(workspace, hnsw);
  const Build ours = rebuild_index(workspace, gist);
  print_heading("Building");
  print_build(gist, ours);
  print_build(hnsw, peer);
  judge_build_time(ours, peer, 5);
  judge_at_most("share of the table's size", ours.bytes / bytes_in(workspace, kFaces.table), 0.4);
  print_build({kGaussians, kGist}, rebuild_index(workspace, {kGaussians, kGist}));
}

void exact(Workspace& workspace) {
  const auto scores = hold_contest(
      workspace, {our_search({kFaces}, kGist, 1), sequential_scan({kFaces})}, kScanProbes);
  print_scores("Exact top 10", scores);
  judge_speedup(scores[0], scores[1], 1);
}

void approximate(Workspace& workspace) {
  const auto scores = hold_contest(
      workspace, {our_search({kFaces}, kGist, kWantedRecall), sequential_scan({kFaces})});
  print_scores("Top 10 at recall 0.95", scores);
  judge_recall(scores[0]);
  judge_speedup(scores[0], scores[1], 10);
}

// The sequential scan's answers are the truth here.
void gaussians(Workspace& workspace) {
  Entrant scan{
      sequential_scan({kGaussians}), probes_for(workspace, kGaussians, Purpose::scoring), {}};
  scan.probes.resize(std::min(kScanProbes, scan.probes.size()));
  warm_up(workspace, std::vector{scan.search});
  switch_to(workspace, scan.search, scan.probes.at(0));
  for (const std::string& probe : scan.probes) {
    scan.truth.push_back(workspace.column(scan.search.query, {probe}));
  }
  const Entrant ours{our_search({kGaussians}, kGist, 1), scan.probes, scan.truth};
  const auto scores = hold_contest(workspace, {ours, scan}, kScanProbes);
  print_scores("Exact top 10 of gaussian3", scores);
  judge_speedup(scores[0], scores[1], 20);
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  run_parts(
      "GiST", data,
      {{"build", build}, {"exact", exact}, {"approximate", approximate}, {"gaussians", gaussians}});
}

}  // namespace fg
