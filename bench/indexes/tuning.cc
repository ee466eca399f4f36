#include "tuning.h"

#include <fmt/core.h>

#include <algorithm>

#include "contest.h"
#include "verdicts.h"

namespace fg {
namespace {

constexpr int kInsufficient = 0;
constexpr size_t kRunoffProbes = 40;

std::string identity_of(const Search& search) { return search.name + " in " + search.query; }

// Gives up as soon as too many neighbours are missed, which makes low positions cheap to try.
bool suffices(Workspace& workspace, const Search& search) {
  const Entrant entrant = enter(workspace, search, Purpose::tuning);
  switch_to(workspace, search, entrant.probes.at(0));
  double allowed_loss = (1 - kWantedRecall) * static_cast<double>(entrant.probes.size());
  for (size_t i = 0; i < entrant.probes.size() && allowed_loss >= 0; ++i) {
    allowed_loss -=
        1 - recall_of(workspace.column(search.query, {entrant.probes[i]}), entrant.truth[i]);
  }
  return allowed_loss >= 0;
}

// Doubles and then bisects, since high positions are slow to try.
int find_position(Workspace& workspace, const Dial& dial) {
  warm_up(workspace, std::vector{dial.at(dial.least)});
  int low = dial.least - 1;
  int high = dial.least;
  while (!suffices(workspace, dial.at(high))) {
    if (high == dial.most) return kInsufficient;
    low = high;
    high = std::min(2 * high, dial.most);
  }
  while (high - low > std::max(1, high / 32)) {
    const int middle = (low + high) / 2;
    (suffices(workspace, dial.at(middle)) ? high : low) = middle;
  }
  return high;
}

// The finalist of least cost.
Search hold_runoff(Workspace& workspace, const std::vector<Search>& finalists,
                   const std::function<double(const Score&)>& cost) {
  std::string name = "runoff";
  for (const Search& search : finalists) name += "; " + identity_of(search);
  return finalists.at(std::stoul(workspace.kept(name, [&] {
    const auto scores = hold_contest(workspace, finalists, kRunoffProbes, Purpose::tuning);
    print_scores("Choosing pgvector's settings", scores);
    return std::to_string(std::ranges::min_element(scores, {}, cost) - scores.begin());
  })));
}

}  // namespace

std::optional<int> least_sufficient(Workspace& workspace, const Dial& dial) {
  const int position =
      std::stoi(workspace.kept("dial up to " + identity_of(dial.at(dial.most)),
                               [&] { return std::to_string(find_position(workspace, dial)); }));
  return position == kInsufficient ? std::nullopt : std::optional(position);
}

Search best_of(Workspace& workspace, const std::vector<Dial>& dials) {
  std::vector<Search> sufficient;
  std::vector<Search> utmost;
  for (const Dial& dial : dials) {
    if (const auto position = least_sufficient(workspace, dial)) {
      sufficient.push_back(dial.at(*position));
    }
    utmost.push_back(dial.at(dial.most));
  }
  if (!sufficient.empty()) return hold_runoff(workspace, sufficient, &Score::mean);
  fmt::print("No setting of pgvector's reaches recall {}: using its best.\n", kWantedRecall);
  return hold_runoff(workspace, utmost, [](const Score& score) { return -score.recall; });
}

}  // namespace fg
