#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "base/error.h"

namespace fg {

// The enumerator at `name`'s place in `names`, or an error that lists them.
template <class Enum>
Enum named(std::string_view what, std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw Error(Fault::argument, "unknown {} \"{}\"", what, name)
        .with_hint("Use one of: {}.", fmt::join(names, ", "));
  }
  return static_cast<Enum>(found - names.begin());
}

}  // namespace fg
