#pragma once

// The part of a build that takes each row by itself, and so can be shared among processes.

#include <functional>

#include "search/generation.h"

namespace fg {

// Is given a row, and a way to get its key, which may be slow.
using VisitRow = std::function<void(RowId, const std::function<Key()>&)>;
using ReadRows = std::function<void(const VisitRow&)>;

// What a build learns from its sample. With no lists it is empty.
struct Plan {
  static Plan in(Bytes bytes);
  std::vector<uint8_t> bytes() const;

  Grouping grouping;
  std::vector<Key> centres;  // and last the mean
  std::vector<uint8_t> coder;
};

// The sort key of a row that no list takes.
inline constexpr double kUnlisted = -1;

// Sorts each row's record by its list, with its codes after it.
void place_rows(Bytes plan, const ReadRows& read_rows, Sorter& sorter);

}  // namespace fg
