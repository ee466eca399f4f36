#include "builds.h"

#include <fmt/core.h>

#include <cmath>
#include <sstream>
#include <thread>

#include "timing.h"

namespace fg {
namespace {

// HNSW builds many times slower once its graph outgrows maintenance_work_mem.
constexpr size_t kBuildBytesPerRow = 2500;

std::string record_of(const Index& index) { return "build of " + index.name(); }

std::string key_of(Workspace& workspace, const Index& index) {
  const std::string_view column = index.column.name;
  if (index.method == "btree") return fmt::format("({})", kFilterKey);
  if (index.method == "hnsw") return fmt::format("({} vector_l2_ops)", column);
  if (index.method == "ivfflat") {
    return fmt::format("({} vector_l2_ops) WITH (lists = {})", column, ivfflat_lists(workspace));
  }
  return fmt::format("({})", column);
}

// This backend's time, and that of the postmaster's finished children, which the workers become
// a moment after they end. Linux counts both in hundredths of a second.
double cpu_seconds(Workspace& workspace) {
  workspace.execute("SELECT pg_sleep(0.05)");
  return std::stod(workspace.value(R"(
      SELECT (own[14]::bigint + own[15]::bigint + parent[16]::bigint + parent[17]::bigint) / 100.0
      FROM string_to_array(pg_read_file('/proc/self/stat'), ' ') AS own,
           string_to_array(pg_read_file('/proc/' || own[4] || '/stat'), ' ') AS parent)"));
}

// Every method gets the same memory, and every core.
std::string timed_build(Workspace& workspace, const Index& index) {
  const std::string statement = fmt::format(
      "SET LOCAL maintenance_work_mem = '{}MB'; SET LOCAL max_parallel_maintenance_workers = {};"
      "SET LOCAL min_parallel_table_scan_size = 0; CREATE INDEX {} ON {} USING {} {}",
      std::max<size_t>(row_count(workspace) * kBuildBytesPerRow / 1'000'000, 128),
      std::max(std::thread::hardware_concurrency(), 1U) - 1, index.name(), index.column.table,
      index.method, key_of(workspace, index));
  const double cpu_before = cpu_seconds(workspace);
  const double seconds = seconds_of([&] { workspace.execute(statement); });
  return fmt::format("{} {} {}", seconds, cpu_seconds(workspace) - cpu_before,
                     bytes_in(workspace, index.name()));
}

}  // namespace

Build provide_index(Workspace& workspace, const Index& index) {
  provide_table(workspace, index.column);
  if (!workspace.has(index.name())) workspace.forget(record_of(index));
  std::istringstream record(
      workspace.kept(record_of(index), [&] { return timed_build(workspace, index); }));
  Build build{};
  record >> build.seconds >> build.cpu_seconds >> build.bytes;
  return build;
}

Build rebuild_index(Workspace& workspace, const Index& index) {
  workspace.drop_if_there("INDEX", index.name());
  return provide_index(workspace, index);
}

int ivfflat_lists(Workspace& workspace) {
  return static_cast<int>(std::sqrt(row_count(workspace)));
}

double bytes_in(Workspace& workspace, std::string_view relation) {
  return std::stod(workspace.value(fmt::format("SELECT pg_relation_size('{}')", relation)));
}

}  // namespace fg
