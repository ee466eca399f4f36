#pragma once

#include <array>
#include <string_view>

#include "gaussian/face.h"
#include "gaussian/measure.h"

namespace fg {

// The operators return exp(mean ln(d + kSoftening)) - kSoftening over the landmarks' distances d.
// Without it, one equal patch would make two strangers identical.
inline constexpr double kSoftening = 0.1;

using LandmarkDistances = std::array<double, kLandmarks>;

// A face's factored covariances, laid out for the vector kernels.
struct alignas(64) FaceFactors {
  std::array<float, size_t{32} * 15> numbers;
};

// A face with its share of every comparison done once.
class PreparedFace {
 public:
  explicit PreparedFace(const Face& face);

  bool is(const Face& other) const { return face_ == other; }
  const Face& face() const { return face_; }
  const FaceFactors& factors() const { return factors_; }

 private:
  FaceFactors factors_;
  Face face_;
};

// What the operators return: exactly symmetric, 0 only for equal faces, and never NaN.
double distance(Measure measure, const Face& face, const PreparedFace& probe);

LandmarkDistances landmark_distances(Measure measure, const Face& a, const Face& b);

// The paper's literal scores.
enum class Combine { product, sum };
Combine combine_named(std::string_view name);
double score(Combine combine, const LandmarkDistances& distances);

// The chance that no landmark matches, given each landmark's total over a gallery.
double joint_probability(const LandmarkDistances& distances, const LandmarkDistances& totals);

}  // namespace fg
