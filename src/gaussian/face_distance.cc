#include "gaussian/face_distance.h"

#include <cmath>
#include <limits>

#include "base/names.h"
#include "gaussian/kernels.h"

namespace fg {
namespace {

// Nearer than this, a float's rounding would show in the result.
constexpr float kLeastFastDistance = 0.01F;

double softened_mean(const LandmarkDistances& distances) {
  double logs = 0;
  for (const double distance : distances) logs += std::log1p(distance / kSoftening);
  return kSoftening * std::expm1(logs / kLandmarks);
}

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only tame faces have factors
PreparedFace::PreparedFace(const Face& face) : face_(face) {
  if (face.is_tame()) factor_face(face, factors_);
}

double distance(Measure measure, const Face& face, const PreparedFace& probe) {
  require_same_recipe(face.recipe(), probe.face().recipe());
  const int order = compare(face, probe.face());
  if (order == 0) return 0;
  if (face.is_tame() && probe.face().is_tame()) {
    FaceFactors factors;
    factor_face(face, factors);
    // A fixed order makes the rounding symmetric too. Indexing spares an unpredictable branch.
    const std::array<const FaceFactors*, 2> sides{&factors, &probe.factors()};
    const size_t first = order < 0 ? 0 : 1;
    const float fast = fast_distance(measure, *sides[first], *sides[1 - first]);
    if (fast >= kLeastFastDistance) return fast;
  }
  return std::max(softened_mean(landmark_distances(measure, face, probe.face())),
                  std::numeric_limits<double>::min());
}

LandmarkDistances landmark_distances(Measure measure, const Face& a, const Face& b) {
  require_same_recipe(a.recipe(), b.recipe());
  LandmarkDistances distances{};
  for (int i = 0; i < kLandmarks; ++i)
    distances[i] = distance(measure, a.landmark(i), b.landmark(i));
  return distances;
}

Combine combine_named(std::string_view name) {
  static constexpr std::array<std::string_view, 2> kNames{"product", "sum"};
  return named<Combine>("way to combine", kNames, name);
}

double score(Combine combine, const LandmarkDistances& distances) {
  // In a double, a partial product could overflow and then meet a 0.
  long double total = combine == Combine::product ? 1 : 0;
  for (const double distance : distances) {
    total = combine == Combine::product ? total * distance : total + distance;
  }
  return static_cast<double>(total);
}

double joint_probability(const LandmarkDistances& distances, const LandmarkDistances& totals) {
  double probability = 1;
  for (int i = 0; i < kLandmarks; ++i) probability *= totals[i] > 0 ? distances[i] / totals[i] : 0;
  return probability;
}

}  // namespace fg
