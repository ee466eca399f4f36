// Against values computed to 60 digits.

#include <gtest/gtest.h>

#include "gaussian/face_distance.h"
#include "gaussian/forms.h"
#include "gaussian/kernels.h"
#include "support/every_target.h"
#include "support/reference_table.h"

namespace fg {
namespace {

constexpr std::array<std::string_view, 4> kOperatorNames{"g", "h", "wasserstein", "diagonal"};

TEST(Reference, EveryMeasureBetweenGaussians) {
  const auto rows = reference_table("gaussian_pairs.tsv");
  ASSERT_EQ(rows.size(), 120);
  for (const ReferenceRow& row : rows) {
    for (const std::string_view name : kMeasureNames) {
      const double expected = std::stod(row.find(name)->second);
      EXPECT_NEAR(
          distance(measure_named(name), parse_gaussian(row.at("a")), parse_gaussian(row.at("b"))),
          expected, expected == 0 ? 1e-6 : 1e-7 * expected)
          << row.at("case") << ' ' << name;
    }
  }
}

void check_faces(const ReferenceRow& row, const std::string& name) {
  SCOPED_TRACE(row.at("case") + " " + name);
  const auto expect_near = [&](double found, const std::string& column, double tolerance) {
    EXPECT_NEAR(found, std::stod(row.at(column)), tolerance * std::stod(row.at(column)));
  };
  const Face a = parse_face(row.at("a"));
  const Face b = parse_face(row.at("b"));
  const Measure measure = measure_named(name);
  expect_near(distance(measure, a, PreparedFace(b)), name, 1e-4);
  expect_near(score(Combine::sum, landmark_distances(measure, a, b)), name + "_sum", 1e-4);
  expect_near(score(Combine::product, landmark_distances(measure, a, b)), name + "_product", 25e-4);

  // The kernel itself has to be right, not only the arithmetic that stands in for it.
  if (row.at("case") == "strangers" || row.at("case") == "grey") {
    ASSERT_TRUE(a.is_tame() && b.is_tame());
    expect_near(fast_distance(measure, PreparedFace(a).factors(), PreparedFace(b).factors()), name,
                1e-4);
  }
}

TEST(Reference, OperatorsAndScoresBetweenFacesOnEveryTarget) {
  const auto rows = reference_table("face_pairs.tsv");
  ASSERT_EQ(rows.size(), 20);
  on_every_target([&] {
    for (const ReferenceRow& row : rows) {
      for (const std::string_view name : kOperatorNames) check_faces(row, std::string(name));
    }
  });
}

TEST(Reference, TargetsIncludeTheScalarOne) {
  EXPECT_NE(hwy::SupportedAndGeneratedTargets().back() & (HWY_SCALAR | HWY_EMU128), 0);
}

}  // namespace
}  // namespace fg
