#pragma once

#include <string_view>
#include <vector>

#include "builds.h"
#include "contest.h"

// Prints what was measured, and how it stands against a target.
namespace fg {

void print_heading(std::string_view heading);
void print_scores(std::string_view heading, const std::vector<Score>& scores);
void print_build(const Index& index, const Build& build);

void print_ratio(std::string_view what, double ratio);
void judge_at_least(std::string_view what, double value, double target);
void judge_at_most(std::string_view what, double value, double target);

void judge_recall(const Score& ours);
void judge_speedup(const Score& ours, const Score& peer, double target);
void judge_build_time(const Build& ours, const Build& hnsw, double target);

}  // namespace fg
