#pragma once

#include <string>

#include "cli/folder.h"
#include "cli/session.h"

namespace fg {

// Why the work failed if one file is to blame, or else nothing. Other failures are thrown.
template <class Work>
std::string problem_with_file(Work work) {
  try {
    work();
    return "";
  } catch (const BadFile& error) {
    return error.what();
  } catch (const DatabaseError& error) {
    if (!error.is_about_data()) throw;
    return error.what();
  }
}

}  // namespace fg
