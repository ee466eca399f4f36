#pragma once

#include <string>
#include <string_view>

#include "gallery.h"

namespace fg {

struct Index {
  Column column;
  std::string_view method;  // A btree is on the filter's key instead of the column.

  std::string name() const { return std::string(column.table) + "_" + std::string(method); }
};

struct Build {
  double seconds;
  double cpu_seconds;  // Of the leader and its workers. Other load on the machine barely moves it.
  double bytes;
};

// Builds the index unless it is there, and tells what that took at the time.
Build provide_index(Workspace& workspace, const Index& index);

Build rebuild_index(Workspace& workspace, const Index& index);

int ivfflat_lists(Workspace& workspace);

double bytes_in(Workspace& workspace, std::string_view relation);

}  // namespace fg
