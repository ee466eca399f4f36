#pragma once

#include <limits>
#include <vector>

#include "search.h"

namespace fg {

struct Score {
  std::string name;
  std::vector<double> seconds;  // of each query, from sending it to having its rows
  double recall = 0;

  double mean() const;
  double percentile_99() const;
};

// A search, and the probes and right answers to try it on.
struct Entrant {
  Search search;
  std::vector<std::string> probes;
  std::vector<Ids> truth;
};

Entrant enter(Workspace& workspace, const Search& search, Purpose purpose);

// All that a sequential scan gets, since it is slow and takes as long on any probe.
inline constexpr size_t kScanProbes = 20;
inline constexpr size_t kAllProbes = std::numeric_limits<size_t>::max();

// Runs the first probes through each entrant, unprepared and warm. They take turns, so that a busy
// machine slows them all. Throws if an answer is short, or an exact search misses a neighbour.
std::vector<Score> hold_contest(Workspace& workspace, const std::vector<Entrant>& entrants,
                                size_t probes);

std::vector<Score> hold_contest(Workspace& workspace, const std::vector<Search>& searches,
                                size_t probes = kAllProbes, Purpose purpose = Purpose::scoring);

}  // namespace fg
