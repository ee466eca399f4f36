// Distances, scores and joint probabilities of facefeatures.

#include "postgres/support/window.h"
#include "postgres/types/operators.h"

namespace fg::pg {
namespace {

LandmarkDistances by_landmark(const Face& a, const Face& b, Measure measure) {
  return landmark_distances(measure, a, b);
}

double literal_score(const Face& a, const Face& b, Measure measure, Combine combine) {
  return score(combine, landmark_distances(measure, a, b));
}

// Each landmark's distances from one probe, added up over the partition.
struct Totals {
  Face probe;
  Measure measure;
  LandmarkDistances sums{};

  Totals(const Window& window, const Face& from, Measure by) : probe(from), measure(by) {
    window.for_each<Face>(0, [&](int64 /*row*/, const Face& face) {
      const LandmarkDistances distances = landmark_distances(measure, face, probe);
      std::ranges::transform(sums, distances, sums.begin(), std::plus{});
    });
  }
};

std::optional<double> probability(Call self) {
  const Window window(self);
  auto& totals = self.state<std::optional<Totals>>();
  if (window.position() == 0) totals.reset();

  const auto face = window.current<Face>(0);
  const auto probe = window.current<Face>(1);
  const auto measure = window.current<Measure>(2);
  if (!face || !probe || !measure) return std::nullopt;
  if (!totals || totals->probe != *probe || totals->measure != *measure) {
    totals.emplace(window, *probe, *measure);
  }
  return joint_probability(landmark_distances(*measure, *face, *probe), totals->sums);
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
FG_FUNCTION(face_joint_probability, probability);
