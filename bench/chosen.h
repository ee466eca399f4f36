#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace fg {

// Those whose names PARTS lists, or else all.
template <class Part>
std::vector<Part> chosen_from(const std::vector<Part>& parts) {
  const char* list = std::getenv("PARTS");
  std::istringstream names(list == nullptr ? "" : list);
  std::vector<Part> chosen;
  for (std::string name; names >> name;) {
    const size_t before = chosen.size();
    std::ranges::copy_if(parts, std::back_inserter(chosen),
                         [&](const Part& part) { return part.name == name; });
    if (chosen.size() > before) continue;
    std::string message = fmt::format("there is no part \"{}\": choose from", name);
    for (const Part& known : parts) message += fmt::format(" {}", known.name);
    throw std::runtime_error(message);
  }
  return chosen.empty() ? parts : chosen;
}

}  // namespace fg
