#include "pgvector.h"

#include <fmt/core.h>

#include <algorithm>

#include "tuning.h"

namespace fg {
namespace {

constexpr int kLeastCandidates = kNeighbours;
constexpr int kMostCandidates = 50'000;
constexpr int kMostEfSearch = 1000;

// pgvector gets its index even where the planner misjudges it.
Search forced(std::string name, const Question& question, std::string_view method,
              Settings settings) {
  settings.emplace_back("enable_seqscan=off");
  return {std::move(name), question, Index{question.column, method}, std::move(settings),
          nearest_query(question)};
}

// Lets a scan go on for as long as rows are wanted.
Search iterative(Search search) {
  search.name += ", iterative";
  search.settings.push_back(fmt::format("{}.iterative_scan=relaxed_order", search.index->method));
  search.settings.emplace_back("hnsw.max_scan_tuples=2000000000");
  return search;
}

// Takes more rows than are wanted from a search, and sorts them by the question's own distance.
Search reranked(Search search, int candidates, const Question& question) {
  const Column& indexed = search.index->column;
  const Column& wanted = question.column;
  const std::string probe = fmt::format("$1::{}", wanted.type);
  const std::string indexed_probe =
      wanted.type == indexed.type ? probe : probe + "::facevector::real[]::vector";
  search.name += fmt::format(", {} re-ranked", candidates);
  search.question = question;
  search.query = fmt::format(
      "SELECT id FROM (SELECT id, {0} FROM {1} WHERE {2} ORDER BY {3} <-> {4} LIMIT {5}) AS found "
      "ORDER BY ({0} <-> {6}) + 0 LIMIT {7}",
      wanted.name, indexed.table, question.filter, indexed.name, indexed_probe, candidates, probe,
      kNeighbours);
  return search;
}

Dial hnsw_candidates(const Question& indexed, int most_ef_search, const Question& wanted) {
  return {[=](int candidates) {
            const Search search = hnsw_search(indexed, std::min(candidates, most_ef_search));
            return reranked(iterative(search), candidates, wanted);
          },
          kLeastCandidates, kMostCandidates};
}

}  // namespace

Search hnsw_search(const Question& question, int ef_search) {
  return forced(fmt::format("HNSW, ef_search {}", ef_search), question, "hnsw",
                {fmt::format("hnsw.ef_search={}", ef_search)});
}

Search ivfflat_search(const Question& question, int probes) {
  return forced(fmt::format("IVFFlat, probes {}", probes), question, "ivfflat",
                {fmt::format("ivfflat.probes={}", probes)});
}

Search btree_search(const Question& question) {
  Search search = forced("B-tree on the filter, then a sort", question, "btree", {});
  search.promise = Promise::exact_answer;
  return search;
}

Search best_pgvector_search(Workspace& workspace, const Column& column) {
  const Question question{column};
  return best_of(workspace, {{[=](int ef_search) { return hnsw_search(question, ef_search); },
                              kLeastCandidates, kMostEfSearch},
                             {[=](int probes) { return ivfflat_search(question, probes); }, 1,
                              ivfflat_lists(workspace)}});
}

Search best_filtered_pgvector_search(Workspace& workspace, const Column& column) {
  const Question question{column, kFilter};
  std::vector<Dial> dials{
      {[=](int ef_search) { return iterative(hnsw_search(question, ef_search)); }, kLeastCandidates,
       kMostEfSearch},
      {[=](int probes) { return iterative(ivfflat_search(question, probes)); }, 1,
       ivfflat_lists(workspace)}};
  // An iterative scan's rows are only roughly in order, so a few more and a sort can pay.
  for (const int ef_search : {100, 400}) {
    const Search search = iterative(hnsw_search(question, ef_search));
    dials.push_back({[=](int candidates) { return reranked(search, candidates, question); },
                     kLeastCandidates, 20 * kLeastCandidates});
  }
  return best_of(workspace, dials);
}

Search best_reranked_pgvector_search(Workspace& workspace) {
  const Question tangents{kPaired};
  const Question faces{kFaces};
  std::vector<Dial> dials{hnsw_candidates(tangents, kMostEfSearch, faces),
                          hnsw_candidates(tangents, kMostEfSearch / 4, faces)};
  // IVFFlat trades lists against candidates, of which it needs at least about as many as HNSW.
  const int enough = least_sufficient(workspace, dials[0]).value_or(kMostCandidates);
  for (const int candidates : {enough * 3 / 2, enough * 4}) {
    dials.push_back(
        {[=](int probes) { return reranked(ivfflat_search(tangents, probes), candidates, faces); },
         1, ivfflat_lists(workspace) / 2});
  }
  return best_of(workspace, dials);
}

}  // namespace fg
