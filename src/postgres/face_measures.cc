// Distances and scores between two facefeatures.

#include "postgres/function.h"
#include "postgres/prefetch.h"
#include "postgres/probe_cache.h"
#include "postgres/types.h"

namespace fg::pg {
namespace {

template <Measure kMeasure>
double operator_distance(Call self, const Face& a, const Face& b) {
  const auto [row, probe] = self.state<ProbeCache<PreparedFace>>().split(a, b);
  prefetch_coming_rows(row.bytes());
  return distance(kMeasure, row, probe);
}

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

FG_FUNCTION(facefeature_g, operator_distance<Measure::g>);
FG_FUNCTION(facefeature_h, operator_distance<Measure::h>);
FG_FUNCTION(facefeature_wasserstein, operator_distance<Measure::wasserstein>);
FG_FUNCTION(facefeature_diagonal, operator_distance<Measure::diagonal>);
FG_FUNCTION(facefeature_fuzzy, fuzzy_distance);
FG_FUNCTION(face_landmark_distances, by_landmark);
FG_FUNCTION(face_score, literal_score);
