#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "subspace/vector.h"

namespace fg {

// Gives the value in a row, if it has one. Rows are read in order, perhaps several times.
template <class Value>
using ReadRow = std::function<std::optional<Value>(size_t row)>;

struct ClusterOptions {
  double radius;
  int least_size;
  double memory;  // in bytes; with less than the values need, they are read in several passes
};

// Numbers, from 1, the groups that steps of at most the radius connect, by `<->`. A row in too
// small a group, or with no value, gets 0. It is exact: every pair is ruled out by a bound, or
// measured.
template <class Value>
std::vector<int32_t> find_clusters(size_t rows, const ReadRow<Value>& read,
                                   const ClusterOptions& options);

}  // namespace fg
