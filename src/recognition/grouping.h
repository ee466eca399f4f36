#pragma once

// Sorts faces into people. docs/deciding.md explains the rule.

#include <functional>
#include <optional>
#include <vector>

#include "recognition/shelf.h"
#include "subspace/vector.h"

namespace fg {

struct UngroupedFace {
  std::optional<VectorView> embedding;
  std::optional<int64_t> known;
};

// Calls its argument with each row, in the same order each time.
using ReadFaces = std::function<void(const std::function<void(const UngroupedFace&)>&)>;

// Each row's person, or nothing for a loner. Beside the two shelves, it takes about 150 bytes a
// row.
std::vector<std::optional<int64_t>> group_faces(const ReadFaces& read, Shelf& for_faces,
                                                Shelf& for_people);

}  // namespace fg
