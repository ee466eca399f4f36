#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace fg {

template <class Work>
double seconds_of(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at(values.size() / 2) + values.at((values.size() - 1) / 2)) / 2;
}

// In seconds.
struct Timings {
  double ours;
  double peer;

  Timings per(double items) const { return {ours / items, peer / items}; }
};

// Median times of ours(round) and peer(round). They take turns, so that a busy machine slows both,
// and each first runs round 0 untimed.
template <class Ours, class Peer>
Timings race(int rounds, Ours&& ours, Peer&& peer) {
  ours(0);
  peer(0);
  std::vector<double> our_seconds;
  std::vector<double> peer_seconds;
  for (int round = 0; round < rounds; ++round) {
    our_seconds.push_back(seconds_of([&] { ours(round); }));
    peer_seconds.push_back(seconds_of([&] { peer(round); }));
  }
  return {median(our_seconds), median(peer_seconds)};
}

}  // namespace fg
