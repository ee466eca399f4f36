// pg_face pack

#include <fmt/core.h>

#include <iostream>

#include "cli/folder.h"
#include "cli/jobs.h"
#include "cli/wire.h"

namespace fg {

Exit pack(const Options& options) {
  std::vector<Entry> entries = list_folder(options.folder);
  name_by_top_folder(entries);
  std::cout.exceptions(std::ios::badbit);
  std::cout << copy_header();
  for (Entry& entry : entries) {
    if (entry.problem.empty()) {
      entry.problem = problem_with_file([&] {
        std::cout << copy_row(
            std::array{entry.person, entry.source.substr(entry.person.size() + 1),
                       read_photo(std::filesystem::path(options.folder) / entry.source)});
      });
    }
    if (!entry.problem.empty()) fmt::print(stderr, "skipped {}: {}\n", entry.source, entry.problem);
  }
  std::cout << copy_trailer() << std::flush;
  return Exit::success;
}

}  // namespace fg
