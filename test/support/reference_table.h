#pragma once

#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace fg {

using ReferenceRow = std::map<std::string, std::string, std::less<>>;

// A file of test/reference: tab-separated, with a header.
inline std::vector<ReferenceRow> reference_table(const std::string& name) {
  std::ifstream file(std::string(REFERENCE_DIR) + "/" + name);
  std::string header;
  std::getline(file, header);
  std::vector<ReferenceRow> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream columns(header);
    std::istringstream cells(line);
    ReferenceRow& row = rows.emplace_back();
    for (std::string column; columns >> column;) cells >> row[column];
  }
  return rows;
}

}  // namespace fg
