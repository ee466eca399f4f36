#pragma once

#include <fmt/format.h>

#include <vector>

#include "chosen.h"
#include "gallery.h"

namespace fg {

struct Part {
  std::string_view name;
  void (*run)(Workspace&);
};

inline void run_parts(std::string_view suite, const std::filesystem::path& data,
                      const std::vector<Part>& parts) {
  const std::vector<Part> chosen = chosen_from(parts);
  Workspace workspace = open_gallery(data);
  fmt::print("\n{} on {} faces\n", suite, row_count(workspace));
  for (const Part& part : chosen) {
    workspace.reset_settings();
    part.run(workspace);
  }
}

}  // namespace fg
