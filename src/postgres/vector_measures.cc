// Distances between two facevectors.

#include <hwy/cache_control.h>

#include "postgres/function.h"
#include "postgres/types.h"

namespace fg::pg {
namespace {

// A scan waits on memory for longer than it computes. Its next rows lie below this one, since a
// heap page fills downwards, and its next page is often in the next buffer. A wrong guess is
// harmless.
// GCC drops a call to a function that only prefetches, unless it is inlined first.
[[gnu::always_inline]] inline void prefetch_coming_rows(std::span<const std::byte> row) {
  constexpr size_t kCacheLine = 64;
  constexpr size_t kLead = 512;
  constexpr size_t kLongest = 2048;
  for (size_t offset = 0; offset < std::min(row.size(), kLongest) + kCacheLine;
       offset += kCacheLine) {
    hwy::Prefetch(row.data() - kLead - offset);
    hwy::Prefetch(row.data() + BLCKSZ + offset);
  }
}

template <VectorMeasure kMeasure>
double operator_distance(const VectorView& a, const VectorView& b) {
  prefetch_coming_rows(a.bytes());
  return distance(kMeasure, a, b);
}

double named_distance(const VectorView& a, const VectorView& b, VectorMeasure measure, double p) {
  return distance(measure, a, b, p);
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(facevector_euclidean, operator_distance<VectorMeasure::euclidean>);
FG_FUNCTION(facevector_cosine, operator_distance<VectorMeasure::cosine>);
FG_FUNCTION(facevector_cityblock, operator_distance<VectorMeasure::cityblock>);
FG_FUNCTION(facevector_fuzzy, operator_distance<VectorMeasure::fuzzy>);
FG_FUNCTION(facevector_distance, named_distance);
FG_FUNCTION(fuzzy_similarity, fg::fuzzy_similarity);
FG_FUNCTION(fuzzy_dissimilarity, fg::fuzzy_dissimilarity);
FG_FUNCTION(fuzzy_membership, fg::fuzzy_membership);
