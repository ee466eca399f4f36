#pragma once

#include "search/placing.h"

namespace fg {

// A build reads its rows twice: for a sample to place the centres, and to fill the lists.
enum class Phase { sampling, clustering, sorting, writing, measuring };

struct BuildHost {
  ReadRows read_rows;

  // Has place_rows run on all rows, perhaps by several processes. The sort gets half of the memory.
  std::function<Sorter&(Bytes plan)> place_all;

  std::function<void(Phase)> enter;
  size_t memory;  // in bytes

  static BuildHost alone(const ReadRows& read_rows, Sorter& sorter, size_t memory);
};

// Writes a generation to an empty store.
void build_generation(Store& store, const BuildHost& host);

}  // namespace fg
