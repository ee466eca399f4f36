#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "gallery.h"

namespace fg {

struct Part {
  std::string_view name;
  void (*run)(Workspace&);
};

// Those that PARTS lists, or else all.
inline std::vector<Part> chosen_from(const std::vector<Part>& parts) {
  const char* list = std::getenv("PARTS");
  std::istringstream names(list == nullptr ? "" : list);
  std::vector<Part> chosen;
  for (std::string name; names >> name;) {
    const auto part = std::ranges::find(parts, name, &Part::name);
    if (part == parts.end()) {
      std::string message = fmt::format("there is no part \"{}\": choose from", name);
      for (const Part& known : parts) message += fmt::format(" {}", known.name);
      throw std::runtime_error(message);
    }
    chosen.push_back(*part);
  }
  return chosen.empty() ? parts : chosen;
}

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
