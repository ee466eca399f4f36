#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gallery.h"

namespace fg {

inline constexpr size_t kNeighbours = 10;
inline constexpr double kWantedRecall = 0.95;

using Ids = std::vector<std::string>;

// The nearest rows of a column, among those that pass a filter.
struct Question {
  Column column;
  std::string_view filter = "true";
};

// For each probe, its ten nearest rows and any that tie with the tenth. They are found by comparing
// it with every row in this process, so they owe nothing to an index.
std::vector<Ids> true_neighbours(Workspace& workspace, const Question& question, Purpose purpose);

double recall_of(const Ids& answer, const Ids& truth);

}  // namespace fg
