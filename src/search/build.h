#pragma once

#include <functional>

#include "search/generation.h"

namespace fg {

// Is given a row, and a way to get its key, which may be slow.
using VisitRow = std::function<void(RowId, const std::function<Key()>&)>;

// A build reads its rows twice: for a sample to place the centres, and to fill the lists.
enum class Phase { sampling, clustering, sorting, writing, measuring };

struct BuildHost {
  std::function<void(const VisitRow&)> read_rows;
  std::function<void(Phase)> enter;
  Sorter& sorter;  // with half of the memory
  size_t memory;   // in bytes
};

// Writes a generation to an empty store.
void build_generation(Store& store, const BuildHost& host);

}  // namespace fg
