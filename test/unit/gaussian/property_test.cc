#include <gtest/gtest.h>

#include <Eigen/Dense>

#include "gaussian/face_distance.h"
#include "gaussian/forms.h"
#include "support/every_target.h"
#include "support/random_values.h"

namespace fg {
namespace {

constexpr std::array kOperators{Measure::g, Measure::h, Measure::wasserstein, Measure::diagonal};

void expect_well_behaved(const Gaussian& a, const Gaussian& b) {
  for (const std::string_view name : kMeasureNames) {
    const Measure measure = measure_named(name);
    ASSERT_GE(distance(measure, a, b), 0) << name << to_text(a) << to_text(b);
    ASSERT_EQ(distance(measure, a, b), distance(measure, b, a)) << name;
    ASSERT_EQ(distance(measure, a, a), 0) << name << to_text(a);
  }
  ASSERT_GE(kullback_leibler(a, b), 0);
  ASSERT_TRUE(std::isfinite(entropy(a)));
  ASSERT_GE(density(a, b.mean), 0);
  ASSERT_GE(mean_norm(a), 0);
  ASSERT_GT(covariance_norm(a), 0);
}

TEST(Property, GaussianMeasuresAreSymmetricZeroWhenEqualAndNeverNaN) {
  RandomValues random(1);
  for (int i = 0; i < 2000; ++i) {
    expect_well_behaved(random.patch(), random.patch());
    expect_well_behaved(random.patch(), random.extreme(322));
    expect_well_behaved(random.extreme(30), random.extreme(30));
    expect_well_behaved(random.extreme(322), random.extreme(322));
  }
}

void expect_well_behaved(const Face& a, const Face& b) {
  for (const Measure measure : kOperators) {
    const double forward = distance(measure, a, PreparedFace(b));
    ASSERT_GT(forward, 0);
    ASSERT_TRUE(std::isfinite(forward));
    ASSERT_EQ(forward, distance(measure, b, PreparedFace(a)));
    ASSERT_EQ(distance(measure, a, PreparedFace(a)), 0);

    const LandmarkDistances parts = landmark_distances(measure, a, b);
    double logs = 0;
    for (const double part : parts) logs += std::log(part + 0.1);
    ASSERT_NEAR(forward, std::exp(logs / 25) - 0.1, 1e-4 * forward + 1e-12);
    ASSERT_GE(score(Combine::product, parts), 0);
  }
}

// The same face but for one landmark, or with every mean moved a little.
Face near(const Face& face, RandomValues& random) {
  auto numbers = face.numbers();
  if (random.below(2) == 0) {
    std::ranges::copy(random.patch().as<float>().numbers(), numbers.begin());
    numbers[0] += 1;
  } else {
    const double step = random.magnitude(-3, 1);
    for (int i = 0; i < kFaceNumbers; i += 9) numbers[i] += static_cast<float>(step);
  }
  return {Recipe::colour, numbers};
}

TEST(Property, FaceOperatorsAreSymmetricZeroOnlyWhenEqualAndAccurateOnEveryTarget) {
  on_every_target([] {
    RandomValues random(2);
    for (int i = 0; i < 200; ++i) {
      const Face face = random.face();
      ASSERT_TRUE(face.is_tame());
      expect_well_behaved(face, random.face());
      expect_well_behaved(face, near(face, random));
      expect_well_behaved(face, random.one_ulp_from(face));
    }
    for (int i = 0; i < 30; ++i) {
      expect_well_behaved(random.face(), random.extreme_face());
      expect_well_behaved(random.extreme_face(), random.extreme_face());
    }
  });
}

// Random landmarks that only just pass for tame.
Face barely_tame(RandomValues& random) {
  Landmarks landmarks{};
  for (Gaussian& landmark : landmarks) {
    const auto is_tame = [](const Gaussian& candidate) {
      Landmarks copies{};
      copies.fill(candidate);
      return defect_of(candidate) == nullptr && Face(Recipe::colour, copies).is_tame();
    };
    do {
      landmark = random.extreme(6).as<float>().as<double>();
    } while (!is_tame(landmark));
  }
  return {Recipe::colour, landmarks};
}

TEST(Property, KernelsAreAccurateToTheEdgeOfTheirRange) {
  RandomValues random(3);
  std::vector<Face> faces;
  while (faces.size() < 12) faces.push_back(barely_tame(random));
  on_every_target([&] {
    for (size_t i = 0; i < faces.size(); ++i) {
      for (size_t j = 0; j < i; ++j) expect_well_behaved(faces[i], faces[j]);
    }
  });
}

Gaussian transformed(const Gaussian& g, const Eigen::Matrix3d& map, const Eigen::Vector3d& shift) {
  const Eigen::Vector3d mean = map * Eigen::Vector3d(g.mean.data()) + shift;
  const Eigen::Matrix3d covariance =
      map * Eigen::Matrix3d(covariance_matrix(g).data()) * map.transpose();
  return gaussian_from_moments({mean.data(), 3}, {covariance.data(), 9});
}

TEST(Property, GeodesicMeasuresAreAffineInvariant) {
  RandomValues random(4);
  for (int i = 0; i < 1000; ++i) {
    const auto noise = [&] { return random.uniform(-1, 1); };
    const Eigen::Matrix3d map = random.magnitude(-20, 20) * (Eigen::Matrix3d::NullaryExpr(noise) +
                                                             3 * Eigen::Matrix3d::Identity());
    const Eigen::Vector3d shift = map * Eigen::Vector3d::NullaryExpr(noise) * 100;
    const Gaussian a = random.patch();
    const Gaussian b = random.patch();
    for (const Measure measure : {Measure::g, Measure::h}) {
      const double before = distance(measure, a, b);
      EXPECT_NEAR(distance(measure, transformed(a, map, shift), transformed(b, map, shift)), before,
                  1e-8 * before);
    }
  }
}

TEST(Property, TextRoundTripsExactly) {
  RandomValues random(5);
  for (int i = 0; i < 1000; ++i) {
    const Gaussian gaussian = random.extreme(322);
    ASSERT_EQ(parse_gaussian(to_text(gaussian)), gaussian);
  }
  for (int i = 0; i < 50; ++i) {
    const Face face(recipe_numbered(i % 3), random.extreme_face().numbers());
    ASSERT_EQ(parse_face(to_text(face)), face);
  }
}

}  // namespace
}  // namespace fg
