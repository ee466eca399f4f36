#include "search.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>
#include <stdexcept>

#include "tables.h"

namespace fg {
namespace {

// Unlike pg_prewarm, this also maps the pages into the backend, which spares queries the faults.
bool was_cached(Workspace& workspace, const std::string& relation) {
  const auto plan = workspace.column(fmt::format(
      "EXPLAIN (ANALYZE, BUFFERS, TIMING OFF) SELECT count(get_raw_page('{0}', page)) FROM "
      "generate_series(0, pg_relation_size('{0}') / current_setting('block_size')::int - 1) page",
      relation));
  const std::regex read_from_file(R"(shared (hit=\d+ )?read=)");
  return std::ranges::none_of(
      plan, [&](const std::string& line) { return std::regex_search(line, read_from_file); });
}

// The first pass reads whatever is missing, and the second finds out whether it all stayed.
bool stay_cached(Workspace& workspace, const std::set<std::string>& relations) {
  const auto is_cached = [&](const std::string& name) { return was_cached(workspace, name); };
  return std::ranges::count_if(relations, is_cached) == std::ssize(relations) ||
         std::ranges::all_of(relations, is_cached);
}

// A full cache would evict the pages just read rather than its old favourites, so it is emptied.
void warm_relations(Workspace& workspace, const std::set<std::string>& relations) {
  if (stay_cached(workspace, relations)) return;
  workspace.execute("SELECT pg_buffercache_evict_all()");
  if (!stay_cached(workspace, relations)) {
    throw std::runtime_error("the tables and indexes do not fit in shared_buffers");
  }
}

// The planner passes over an invalid index, though writes still maintain it.
void hide_other_indexes(Workspace& workspace, const Search& search) {
  workspace.execute(
      fmt::format("UPDATE pg_index SET indisvalid = NOT indisvalid WHERE indrelid = '{}'::regclass "
                  "AND indisvalid <> (indexrelid::regclass::text = '{}')",
                  search.table(), search.index ? search.index->name() : ""));
}

}  // namespace

std::string nearest_query(const Question& question) {
  const Column& column = question.column;
  return fmt::format("SELECT id FROM {} WHERE {} ORDER BY {} <-> $1::{} LIMIT {}", column.table,
                     question.filter, column.name, column.type, kNeighbours);
}

Search sequential_scan(const Question& question) {
  return {fmt::format("scan of {}", question.column.type),
          question,
          std::nullopt,
          {},
          nearest_query(question),
          Promise::exact_answer};
}

Search parallel_scan(const Question& question) {
  Search search = sequential_scan(question);
  search.name = "parallel " + search.name;
  search.settings = {"max_parallel_workers_per_gather=8"};
  return search;
}

Search our_search(const Question& question, std::string_view method, double recall) {
  return {fmt::format("{}, recall {:g}", method, recall),
          question,
          Index{question.column, method},
          {fmt::format("face_gaussian.recall={}", recall)},
          nearest_query(question),
          recall == 1 ? Promise::exact_answer : Promise::ten_rows};
}

Settings all_settings(const Search& search) {
  Settings settings{"jit=off", "work_mem=262144", "max_parallel_workers_per_gather=0"};
  settings.insert(settings.end(), search.settings.begin(), search.settings.end());
  return settings;
}

void warm_up(Workspace& workspace, const std::vector<Search>& searches) {
  std::set<std::string> relations;
  for (const Search& search : searches) {
    provide_table(workspace, search.question.column);
    relations.emplace(search.table());
    if (!search.index) continue;
    provide_index(workspace, *search.index);
    relations.insert(search.index->name());
  }
  warm_relations(workspace, relations);
}

void warm_up(Workspace& workspace, const Index& index) {
  provide_index(workspace, index);
  warm_relations(workspace, {std::string(index.column.table), index.name()});
}

void switch_to(Workspace& workspace, const Search& search, const std::string& probe) {
  workspace.reset_settings();
  for (const std::string& setting : all_settings(search)) workspace.execute("SET " + setting);
  hide_other_indexes(workspace, search);
  require_in_plan(workspace, search.query, probe, search.index ? search.index->name() : "Seq Scan");
}

}  // namespace fg
