#pragma once

#include <functional>
#include <string>

#include "cli/commands.h"
#include "cli/database.h"

namespace fg {

// Why the work failed if one file is to blame, or else nothing. Other failures are thrown.
std::string problem_with_file(const std::function<void()>& work);

// Does each of so many items on one of --jobs connections, of which `first` is one, and shows the
// progress on a terminal. The first failure stops them all.
void in_parallel(const Options& options, Database& first, size_t items,
                 const std::function<void(Database&, size_t)>& work);

}  // namespace fg
