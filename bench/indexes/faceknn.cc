// faceknn against pgvector. Each is scored on its own exact neighbours, except when re-ranking.

#include "curves.h"
#include "parts.h"
#include "pgbench.h"
#include "pgvector.h"
#include "suite.h"
#include "verdicts.h"
#include "writes.h"

namespace fg {
namespace {

constexpr std::string_view kFaceknn = "faceknn";

Search exact_search(const Question& question) { return our_search(question, kFaceknn, 1); }

Search approximate_search(const Question& question) {
  return our_search(question, kFaceknn, kWantedRecall);
}

void compare_builds(Workspace& workspace, const Column& our_column, const Column& peer_column) {
  const Index faceknn{our_column, kFaceknn};
  const Index hnsw{peer_column, "hnsw"};
  const Index ivfflat{peer_column, "ivfflat"};
  const Build peer = provide_index(workspace, hnsw);
  const Build ours = rebuild_index(workspace, faceknn);
  print_heading("Building");
  print_build(faceknn, ours);
  print_build(hnsw, peer);
  print_build(ivfflat, provide_index(workspace, ivfflat));
  judge_build_time(ours, peer, 30);
  judge_at_most("share of HNSW's size", ours.bytes / peer.bytes, 1.0 / 4);
}

void compare_searches(Workspace& workspace, std::string_view heading, const Search& ours,
                      const Search& peer, double target) {
  const auto scores = hold_contest(workspace, {ours, peer});
  print_scores(heading, scores);
  judge_recall(scores[0]);
  judge_speedup(scores[0], scores[1], target);
}

void build_faces(Workspace& workspace) { compare_builds(workspace, kFaces, kPaired); }

void build_vectors(Workspace& workspace) { compare_builds(workspace, kFacevectors, kPgvectors); }

void exact(Workspace& workspace) {
  const auto scores = hold_contest(
      workspace, {exact_search({kFaces}), sequential_scan({kTangents}), parallel_scan({kTangents})},
      kScanProbes);
  print_scores("Exact top 10", scores);
  judge_speedup(scores[0], scores[1], 15);
  print_ratio("times as fast as two processes", scores[2].mean() / scores[0].mean());
}

void reranked(Workspace& workspace) {
  compare_searches(workspace, "The true top 10 of faces at recall 0.95",
                   approximate_search({kFaces}), best_reranked_pgvector_search(workspace), 10);
}

void faces(Workspace& workspace) {
  compare_searches(workspace, "Top 10 of faces at recall 0.95", approximate_search({kFaces}),
                   best_pgvector_search(workspace, kPaired), 2);
}

void vectors(Workspace& workspace) {
  compare_searches(workspace, "Top 10 of vectors at recall 0.95",
                   approximate_search({kFacevectors}), best_pgvector_search(workspace, kPgvectors),
                   3);
}

// On a small table the planner may rightly prefer a scan, so both sides are held to their indexes.
void compare_filtered(Workspace& workspace, const Column& our_column, const Column& peer_column) {
  Search ours = approximate_search({our_column, kFilter});
  ours.settings.emplace_back("enable_seqscan=off");
  const auto scores =
      hold_contest(workspace, {ours, best_filtered_pgvector_search(workspace, peer_column),
                               btree_search({peer_column, kFilter})});
  print_scores(fmt::format("Top 10 of 1% of the {} rows at recall 0.95", our_column.type), scores);
  judge_recall(scores[0]);
  judge_speedup(scores[0], scores[1], 2);
  print_ratio("times as fast as the B-tree", scores[2].mean() / scores[0].mean());
}

void filtered_faces(Workspace& workspace) { compare_filtered(workspace, kFaces, kPaired); }

void filtered_vectors(Workspace& workspace) {
  compare_filtered(workspace, kFacevectors, kPgvectors);
}

void clients(Workspace& workspace) {
  const Search peer_search = best_pgvector_search(workspace, kPaired);
  const double ours = queries_a_second(workspace, approximate_search({kFaces}), 2);
  const double peer = queries_a_second(workspace, peer_search, 2);
  print_heading("Two pgbench clients, top 10 of faces at recall 0.95");
  fmt::print("  faceknn: {:.0f} a second\n  {}: {:.0f} a second\n", ours, peer_search.name, peer);
  print_ratio("times as many", ours / peer);
}

void face_curves(Workspace& workspace) { trace_curves(workspace, kFaces, kPaired); }

void vector_curves(Workspace& workspace) { trace_curves(workspace, kFacevectors, kPgvectors); }

// HNSW is measured once: it is too slow to vacuum, and would find the same rows there a second
// time.
void inserts(Workspace& workspace) {
  const double peer = std::stod(workspace.kept("inserts into HNSW", [&] {
    return std::to_string(inserts_a_second(workspace, {kPaired, "hnsw"}));
  }));
  const double ours = inserts_a_second(workspace, {kFaces, kFaceknn});
  workspace.execute("VACUUM (FREEZE, INDEX_CLEANUP ON) faces");
  print_heading("Inserting faces, one statement each");
  fmt::print("  faceknn: {:.0f} a second\n  HNSW: {:.0f} a second\n", ours, peer);
  judge_at_least("times as many", ours / peer, 15);
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  run_parts("faceknn", data,
            {{"build_faces", build_faces},
             {"build_vectors", build_vectors},
             {"exact", exact},
             {"reranked", reranked},
             {"faces", faces},
             {"vectors", vectors},
             {"filtered_faces", filtered_faces},
             {"filtered_vectors", filtered_vectors},
             {"clients", clients},
             {"face_curves", face_curves},
             {"vector_curves", vector_curves},
             {"inserts", inserts}});
}

}  // namespace fg
