#include "recognition/calibration.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.h"

namespace fg {
namespace {

constexpr int64_t kLeastPeople = 20;

// A small sample may lack the look-alikes that will come, so it loosens a gallery only so far.
constexpr double kLeastFactor = 0.02;

NamePair pair_of(const std::string& a, const std::string& b) { return std::minmax(a, b); }

// Pairs far more alike than the best of so many strangers would be, going by the best fifth of
// them. If there are many, only the likest count.
std::set<NamePair> duplicates_in(std::vector<Trial>& trials) {
  constexpr double kSurprise = 0.2;
  std::ranges::stable_sort(trials, {}, &Trial::false_matches);
  const size_t fifth = trials.size() / 5;
  const double expected_best = *trials[fifth].false_matches / static_cast<double>(fifth + 1);
  const size_t most = 5 + trials.size() / 50;
  std::set<NamePair> pairs;
  for (const Trial& trial : trials) {
    if (pairs.size() == most || *trial.false_matches > kSurprise * expected_best) break;
    pairs.insert(pair_of(trial.person, trial.likest));
  }
  return pairs;
}

// A new stranger does better than the r-th of n with a chance of r/(n + 1).
double at_rank(std::vector<double> values, double rank) {
  const auto chosen =
      values.begin() + std::clamp<ptrdiff_t>(std::floor(rank), 1, std::ssize(values)) - 1;
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

// Just enough for the value at that rank to fail.
double factor_for(double chance, double expected) {
  return std::max(-std::log1p(-chance) / expected * (1 + 1e-6), kLeastFactor);
}

}  // namespace

Trial::Trial(const Judge& judge, std::string person, Neighbourhood found, std::optional<size_t> own)
    : person(std::move(person)) {
  if (own) found.people.erase(found.people.begin() + static_cast<ptrdiff_t>(*own));
  --found.gallery_size;
  const std::vector<double> matches = judge.false_matches(found);
  if (matches.empty()) return;
  const auto best = std::ranges::min_element(matches);
  likest = found.people[best - matches.begin()].person;
  distance = found.people[0].distance;
  false_matches = *best;
  for (size_t i = 0; const double claims : judge.false_claims(found))
    false_claims.emplace_back(found.people[i++].person, claims);
}

Calibration calibrate(std::vector<Trial> trials, int64_t people, double false_accept) {
  const size_t photos = trials.size();
  std::erase_if(trials, [](const Trial& trial) { return !trial.false_matches; });
  if (people < kLeastPeople || false_accept * static_cast<double>(trials.size() + 1) < 1) {
    throw Error(Fault::value, "too little data to calibrate: {} photos of {} people", photos,
                people)
        .with_hint("A false accept rate of {} needs {} photos, of at least {} people.",
                   false_accept, std::ceil(1 / false_accept - 1),
                   trials.size() < photos ? kNeighbours + 1 : kLeastPeople);
  }
  const std::set<NamePair> duplicates = duplicates_in(trials);
  std::vector<double> matches;
  std::vector<double> distances;
  std::vector<double> claims;
  for (const Trial& trial : trials) {
    if (duplicates.contains(pair_of(trial.person, trial.likest))) continue;
    matches.push_back(*trial.false_matches);
    distances.push_back(trial.distance);
    for (const auto& [other, expected] : trial.false_claims) {
      if (!duplicates.contains(pair_of(trial.person, other))) claims.push_back(expected);
    }
  }
  const auto kept = static_cast<double>(matches.size());
  const double rank = false_accept * (kept + 1);
  if (matches.size() < trials.size() / 2 || at_rank(distances, rank) == 0 ||
      at_rank(matches, rank) < 1e-12) {
    throw Error(Fault::value,
                "cannot calibrate: too many photos are filed under more than one name")
        .with_hint("face_suspects lists them.");
  }

  // Only the nearest people's claims are known, so in a large gallery it goes by a rarer share.
  const auto others = static_cast<double>(people - 1);
  const double share = std::min(false_accept / 10, 4 / others);
  return {factor_for(false_accept, at_rank(matches, rank)),
          factor_for(share, at_rank(claims, share * kept * others)),
          at_rank(distances, rank),
          {duplicates.begin(), duplicates.end()}};
}

}  // namespace fg
