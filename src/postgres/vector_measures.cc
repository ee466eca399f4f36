// Distances between two facevectors.

#include "postgres/operators.h"

namespace fg::pg {
namespace {

double named_distance(const VectorView& a, const VectorView& b, VectorMeasure measure, double p) {
  return distance(measure, a, b, p);
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(facevector_euclidean, vector_operator<VectorMeasure::euclidean>);
FG_FUNCTION(facevector_cosine, vector_operator<VectorMeasure::cosine>);
FG_FUNCTION(facevector_cityblock, vector_operator<VectorMeasure::cityblock>);
FG_FUNCTION(facevector_fuzzy, vector_operator<VectorMeasure::fuzzy>);
FG_FUNCTION(facevector_distance, named_distance);
FG_FUNCTION(fuzzy_similarity, fg::fuzzy_similarity);
FG_FUNCTION(fuzzy_dissimilarity, fg::fuzzy_dissimilarity);
FG_FUNCTION(fuzzy_membership, fg::fuzzy_membership);
