#include "contest.h"

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "timing.h"

namespace fg {
namespace {

constexpr size_t kTurns = 4;

void require_right(const Search& search, const Ids& answer, const Ids& truth) {
  if (search.promise == Promise::exact_answer && recall_of(answer, truth) < 1) {
    throw std::runtime_error(search.name + " missed a neighbour in " + search.query);
  }
  if (search.promise != Promise::nothing && answer.size() < std::min(kNeighbours, truth.size())) {
    throw std::runtime_error(search.name + " came up short in " + search.query);
  }
}

// The plan is checked on a probe outside the turn, which then finds nothing cached for it.
void take_turn(Workspace& workspace, const Entrant& entrant, size_t begin, size_t end,
               Score& score) {
  switch_to(workspace, entrant.search, entrant.probes[end % entrant.probes.size()]);
  for (size_t i = begin; i < end; ++i) {
    Ids answer;
    score.seconds.push_back(
        seconds_of([&] { answer = workspace.column(entrant.search.query, {entrant.probes[i]}); }));
    require_right(entrant.search, answer, entrant.truth[i]);
    score.recall += recall_of(answer, entrant.truth[i]);
  }
}

}  // namespace

double Score::mean() const {
  return std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size());
}

double Score::percentile_99() const {
  std::vector<double> sorted = seconds;
  std::ranges::sort(sorted);
  return sorted.at((sorted.size() * 99 + 99) / 100 - 1);
}

Entrant enter(Workspace& workspace, const Search& search, Purpose purpose) {
  return {search, probes_for(workspace, search.question.column, purpose),
          true_neighbours(workspace, search.question, purpose)};
}

std::vector<Score> hold_contest(Workspace& workspace, const std::vector<Entrant>& entrants,
                                size_t probes) {
  std::vector<Search> searches;
  std::vector<Score> scores;
  for (const Entrant& entrant : entrants) {
    searches.push_back(entrant.search);
    scores.push_back({entrant.search.name, {}});
  }
  warm_up(workspace, searches);
  for (size_t turn = 0; turn < kTurns; ++turn) {
    for (size_t i = 0; i < entrants.size(); ++i) {
      const size_t count = std::min(
          {probes, entrants[i].truth.size(), searches[i].index ? kAllProbes : kScanProbes});
      // Staggered, so that none follows another through the same rows in the processor's cache.
      const size_t share = (turn + i) % kTurns;
      take_turn(workspace, entrants[i], count * share / kTurns, count * (share + 1) / kTurns,
                scores[i]);
    }
  }
  for (Score& score : scores) score.recall /= static_cast<double>(score.seconds.size());
  return scores;
}

std::vector<Score> hold_contest(Workspace& workspace, const std::vector<Search>& searches,
                                size_t probes, Purpose purpose) {
  std::vector<Entrant> entrants;
  entrants.reserve(searches.size());
  for (const Search& search : searches) entrants.push_back(enter(workspace, search, purpose));
  return hold_contest(workspace, entrants, probes);
}

}  // namespace fg
