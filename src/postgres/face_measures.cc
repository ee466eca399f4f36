// Distances and scores between two facefeatures.

#include "postgres/operators.h"

namespace fg::pg {
namespace {

LandmarkDistances by_landmark(const Face& a, const Face& b, Measure measure) {
  return landmark_distances(measure, a, b);
}

double literal_score(const Face& a, const Face& b, Measure measure, Combine combine) {
  return score(combine, landmark_distances(measure, a, b));
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(facefeature_g, face_operator<Measure::g>);
FG_FUNCTION(facefeature_h, face_operator<Measure::h>);
FG_FUNCTION(facefeature_wasserstein, face_operator<Measure::wasserstein>);
FG_FUNCTION(facefeature_diagonal, face_operator<Measure::diagonal>);
FG_FUNCTION(facefeature_fuzzy, fuzzy_face_operator);
FG_FUNCTION(face_landmark_distances, by_landmark);
FG_FUNCTION(face_score, literal_score);
