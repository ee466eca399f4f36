#pragma once

#include <optional>
#include <string>
#include <vector>

#include "builds.h"
#include "truth.h"

namespace fg {

using Settings = std::vector<std::string>;  // each NAME=VALUE

// What a search must deliver for the run to pass. pgvector's indexes may come up short by design.
enum class Promise { nothing, ten_rows, exact_answer };

// One way to answer a question.
struct Search {
  std::string name;
  Question question;
  std::optional<Index> index;  // None for a sequential scan.
  Settings settings;
  std::string query;  // Its parameter is a probe in the form of the question's column.
  Promise promise = Promise::nothing;

  std::string_view table() const { return index ? index->column.table : question.column.table; }
};

std::string nearest_query(const Question& question);

Search sequential_scan(const Question& question);

// As many workers as the planner likes.
Search parallel_scan(const Question& question);

// Through one of this extension's indexes.
Search our_search(const Question& question, std::string_view method, double recall);

// The search's own settings, after those that all searches share.
Settings all_settings(const Search& search);

// Makes the search's table and index, and brings every page of them into shared_buffers.
void warm_up(Workspace& workspace, const std::vector<Search>& searches);
void warm_up(Workspace& workspace, const Index& index);

// Applies the search's settings, hides its table's other indexes, and checks the plan on a probe.
void switch_to(Workspace& workspace, const Search& search, const std::string& probe);

}  // namespace fg
