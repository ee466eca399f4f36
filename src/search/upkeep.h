#pragma once

// Changes to a generation. Each write leaves it whole, since a row's id is written last.

#include "search/generation.h"

namespace fg {

struct Place {
  uint32_t list;
  RowMatrix<uint8_t> codes;
};

// Nothing for a row that belongs in a log. It only reads.
std::optional<Place> place_for(const Generation& generation, const KeyView& key);

// The caller must keep other writers out, and have refreshed the generation since.
void add_row(Generation& generation, const Record& record, const std::optional<Place>& place);

// Runs its argument with other writers kept out.
using Exclusively = std::function<void(const std::function<void()>&)>;

// Frees slots in place, and returns how many. A scan that still meets such a row cannot see it.
uint64_t remove_rows(const Generation& generation, const std::function<bool(RowId)>& is_dead,
                     const Exclusively& exclusively);

struct Census {
  explicit Census(const Generation& generation);

  uint64_t rows = 0;  // with the NULLs
  uint64_t nulls = 0;
  uint64_t unguided = 0;  // which every search reads: the loose, and the outliers
  uint64_t removed = 0;   // whose place in a log is lost
};

// Whether a new generation would be worth its making.
bool needs_regrouping(const Generation& generation, const Census& census);

}  // namespace fg
