#pragma once

#include "search.h"

namespace fg {

// What pgbench's clients get through together. It cannot send a binary parameter, so each query
// looks its probe up in a table.
double queries_a_second(Workspace& workspace, Search search, int clients);

}  // namespace fg
