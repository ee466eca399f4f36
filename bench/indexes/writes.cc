#include "writes.h"

#include <fmt/core.h>

#include "search.h"
#include "timing.h"

namespace fg {
namespace {

void drop_other_indexes(Workspace& workspace, const Index& index) {
  const auto others =
      workspace.column(fmt::format("SELECT indexrelid::regclass FROM pg_index WHERE "
                                   "indrelid = '{}'::regclass AND indexrelid <> '{}'::regclass",
                                   index.column.table, index.name()));
  for (const std::string& other : others) workspace.execute("DROP INDEX " + other);
}

}  // namespace

double inserts_a_second(Workspace& workspace, const Index& index) {
  const Column& column = index.column;
  const auto rows = probes_for(workspace, column, Purpose::inserting);
  const std::string insert =
      fmt::format("INSERT INTO {} (id, {}) VALUES (-1, $1)", column.table, column.name);
  warm_up(workspace, index);

  // After a checkpoint, the first change to each page logs all of it: both sides start from there.
  workspace.execute("CHECKPOINT");
  workspace.execute("BEGIN");
  drop_other_indexes(workspace, index);
  const double seconds = seconds_of([&] {
    for (const std::string& row : rows) workspace.column(insert, {row});
  });
  workspace.execute("ROLLBACK");
  return static_cast<double>(rows.size()) / seconds;
}

}  // namespace fg
