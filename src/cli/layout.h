#pragma once

// Whose photos are these? From a folder's layout, or from a list.

#include <functional>
#include <optional>

#include "cli/commands.h"
#include "cli/folder.h"

namespace fg {

// Whether two sources show one person, if that can be told.
using CompareFaces = std::function<std::optional<bool>(const std::string&, const std::string&)>;

// Sets each entry's person. Throws BadFile if the layout can be read in two ways.
void name_by_layout(std::vector<Entry>& entries, Naming naming, const CompareFaces& compare);

// From a CSV file. The sources are below its folder. Throws BadFile.
std::vector<Entry> read_name_list(const std::filesystem::path& file,
                                  const std::string& name_column);

}  // namespace fg
