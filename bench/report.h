#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string>
#include <string_view>

#include "timing.h"

namespace fg {

inline std::string duration_text(double seconds) {
  if (seconds < 1e-6) return fmt::format("{:.0f} ns", seconds * 1e9);
  if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
  if (seconds < 1) return fmt::format("{:.1f} ms", seconds * 1e3);
  return fmt::format("{:.2f} s", seconds);
}

inline std::string target_text(std::string_view target, bool met) {
  return fmt::format("target {}: {}", target, met ? "met" : "MISSED");
}

inline void report(std::string_view what, std::string_view peer, const Timings& timings,
                   std::string_view ratio, std::string_view target) {
  fmt::print("{:<36} {:>9}   {:<14} {:>9}   {:<15} {}\n", what, duration_text(timings.ours), peer,
             duration_text(timings.peer), ratio, target);
  std::fflush(stdout);
}

// For a target of the form "at least so many times faster".
inline void report_speedup(std::string_view what, std::string_view peer, const Timings& timings,
                           double at_least) {
  const double speedup = timings.peer / timings.ours;
  report(what, peer, timings, fmt::format("{:.1f}x faster", speedup),
         target_text(fmt::format("at least {:g}x", at_least), speedup >= at_least));
}

// For a target of the form "at most so many times as long, plus some seconds".
inline void report_cost(std::string_view what, std::string_view peer, const Timings& timings,
                        double at_most, double plus = 0) {
  const std::string allowance = plus > 0 ? " + " + duration_text(plus) : "";
  report(what, peer, timings, fmt::format("{:.2f}x as long", timings.ours / timings.peer),
         target_text(fmt::format("at most {:g}x{}", at_most, allowance),
                     timings.ours <= at_most * timings.peer + plus));
}

// For a comparison that has no target.
inline void report_cost(std::string_view what, std::string_view peer, const Timings& timings) {
  report(what, peer, timings, fmt::format("{:.2f}x as long", timings.ours / timings.peer),
         "no target");
}

}  // namespace fg
