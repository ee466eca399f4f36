#include "verdicts.h"

#include "report.h"

namespace fg {
namespace {

void print_verdict(std::string_view what, double value, std::string_view verdict) {
  fmt::print("  => {}: {:.3g}   {}\n", what, value, verdict);
  std::fflush(stdout);
}

}  // namespace

void print_heading(std::string_view heading) { fmt::print("\n{}\n", heading); }

void print_scores(std::string_view heading, const std::vector<Score>& scores) {
  print_heading(heading);
  for (const Score& score : scores) {
    fmt::print("  {:<50} mean {:>9}   99th percentile {:>9}   recall {:.3f} on {} probes\n",
               score.name, duration_text(score.mean()), duration_text(score.percentile_99()),
               score.recall, score.seconds.size());
  }
  std::fflush(stdout);
}

void print_build(const Index& index, const Build& build) {
  fmt::print("  {:<30} {:>9}   {:>9} of CPU   {:7.1f} MB\n",
             fmt::format("{} on {}", index.method, index.column.type), duration_text(build.seconds),
             duration_text(build.cpu_seconds), build.bytes / (1 << 20));
}

void print_ratio(std::string_view what, double ratio) { print_verdict(what, ratio, "no target"); }

void judge_at_least(std::string_view what, double value, double target) {
  print_verdict(what, value, target_text(fmt::format("at least {:.3g}", target), value >= target));
}

void judge_at_most(std::string_view what, double value, double target) {
  print_verdict(what, value, target_text(fmt::format("at most {:.3g}", target), value <= target));
}

void judge_recall(const Score& ours) { judge_at_least("our recall", ours.recall, kWantedRecall); }

void judge_speedup(const Score& ours, const Score& peer, double target) {
  judge_at_least("times as fast as " + peer.name, peer.mean() / ours.mean(), target);
}

void judge_build_time(const Build& ours, const Build& hnsw, double target) {
  judge_at_least("times as fast as HNSW by the clock", hnsw.seconds / ours.seconds, target);
  judge_at_least("times as fast as HNSW in CPU time", hnsw.cpu_seconds / ours.cpu_seconds, target);
}

}  // namespace fg
