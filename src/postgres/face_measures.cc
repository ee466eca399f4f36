// Distances and scores between two facefeatures.

#include "postgres/operators.h"

namespace fg::pg {
namespace {

struct TangentProbe {
  Face face;
  Vector tangent;

  explicit TangentProbe(const Face& probe) : face(probe), tangent(to_vector(probe)) {}
  bool is(const Face& other) const { return face == other; }
};

double fuzzy_distance(Call self, const Face& a, const Face& b) {
  require_same_recipe(a.recipe(), b.recipe());
  const auto [row, probe] = self.state<ProbeCache<TangentProbe>>().split(a, b);
  prefetch_coming_rows(row.bytes());
  return distance(VectorMeasure::fuzzy, to_vector(row), probe.tangent);
}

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
FG_FUNCTION(facefeature_fuzzy, fuzzy_distance);
FG_FUNCTION(face_landmark_distances, by_landmark);
FG_FUNCTION(face_score, literal_score);
