#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "search.h"

namespace fg {

// Searches that differ in one number. More of it is slower, and finds more.
struct Dial {
  std::function<Search(int)> at;
  int least;
  int most;
};

// The least position, to within 3%, that reaches the wanted recall on the tuning probes.
std::optional<int> least_sufficient(Workspace& workspace, const Dial& dial);

// Of the dials at their least sufficient positions, the fastest on the tuning probes. If none has
// one, the search that finds most.
Search best_of(Workspace& workspace, const std::vector<Dial>& dials);

}  // namespace fg
