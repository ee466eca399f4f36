#include "gaussian/gaussian.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "gaussian/face_distance.h"

namespace fg {
namespace {

// Its determinant is 12, and its inverse is [5 -2 0; -2 2 0; 0 0 3] / 6.
constexpr Gaussian kExample{{1, 2, 3}, {2, 2, 0, 5, 0, 2}};
constexpr Gaussian kStandard{{0, 0, 0}, {1, 0, 0, 1, 0, 1}};

TEST(Gaussian, HasTheTextbookEntropyDensityAndNorms) {
  const double two_pi = 2 * std::numbers::pi;
  EXPECT_NEAR(entropy(kExample), std::log(std::pow(two_pi * std::numbers::e, 3) * 12) / 2, 1e-14);
  EXPECT_NEAR(density(kExample, {2, 2, 3}),
              std::exp(-5. / 12) / std::sqrt(std::pow(two_pi, 3) * 12), 1e-16);
  EXPECT_NEAR(mean_norm(kExample), std::sqrt(32. / 6), 1e-15);
  EXPECT_NEAR(covariance_norm(kExample), std::sqrt(41), 1e-14);
}

TEST(Gaussian, DivergenceIsDirected) {
  EXPECT_NEAR(kullback_leibler(kExample, kStandard), (9 + 14 - 3 - std::log(12)) / 2, 1e-14);
  EXPECT_NEAR(kullback_leibler(kStandard, kExample), (10. / 6 + 32. / 6 - 3 + std::log(12)) / 2,
              1e-14);
}

TEST(Gaussian, RefusesCovariancesThatAreSingularDespiteRounding) {
  for (const double a : {1., 3., 7., 0.125, 12345.}) {
    for (const double b : {1., 3., 11.}) {
      EXPECT_NE(defect_of({{}, {a * a, a * b, 0, b * b, 0, 1}}), nullptr);
      // The third variable is the sum of the other two.
      EXPECT_NE(defect_of({{}, {a, 0, a, b, b, a + b}}), nullptr);
    }
  }
}

TEST(Gaussian, StaysAccurateWhereDoublesWouldOverflow) {
  const Gaussian tiny{{0, 0, 0}, {1e-300, 0, 0, 1e-300, 0, 1e-300}};
  const Gaussian huge{{0, 0, 0}, {1e300, 0, 0, 1e300, 0, 1e300}};
  EXPECT_NEAR(distance(Measure::covariance, tiny, huge), std::sqrt(1.5) * 600 * std::log(10), 1e-9);
  EXPECT_NEAR(distance(Measure::bures, tiny, huge) / 1e150, std::sqrt(3), 1e-12);
}

TEST(GaussianFit, IsAccurateFarFromTheOriginAndInParts) {
  GaussianFit even;
  GaussianFit odd;
  for (int corner = 0; corner < 8; ++corner) {
    const double x = corner & 1;
    (corner % 3 == 0 ? even : odd).add({1e9 + 2 * x, 2 * x + (corner & 2), (corner & 4) * 1.0});
  }
  even.merge(odd);
  const Gaussian expected{{1e9 + 1, 2, 2}, {1, 1, 0, 2, 0, 4}};
  for (int i = 0; i < Gaussian::kNumbers; ++i) EXPECT_NEAR(even.result()[i], expected[i], 1e-6);
}

}  // namespace
}  // namespace fg
