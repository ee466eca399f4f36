// Distances between two facevectors.

#include "postgres/function.h"
#include "postgres/prefetch.h"
#include "postgres/types.h"

namespace fg::pg {
namespace {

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
