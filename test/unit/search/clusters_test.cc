#include "search/clusters.h"

#include <gtest/gtest.h>

#include "gaussian/face_distance.h"
#include "search/sieves.h"
#include "subspace/vector_distance.h"
#include "support/every_target.h"
#include "support/random_values.h"

namespace fg {
namespace {

double between(const Face& a, const Face& b) { return distance(Measure::g, a, PreparedFace(b)); }
double between(const Vector& a, const Vector& b) {
  return distance(VectorMeasure::euclidean, a, b);
}

// Each is a step from an earlier one, so that there are pairs at every distance.
std::vector<Face> related_faces(RandomValues& random, size_t count) {
  std::vector<Face> faces{random.face()};
  while (faces.size() < count) {
    const Face& earlier = faces[random.below(static_cast<int>(faces.size()))];
    const double step = random.magnitude(-3, 1);
    Landmarks landmarks{};
    for (int i = 0; i < kLandmarks; ++i) {
      landmarks[i] = earlier.landmark(i);
      for (double& number : landmarks[i].mean) number += step * random.normal();
      const double growth = std::exp(0.1 * step * random.uniform(-1, 1));
      for (double& number : landmarks[i].covariance) number *= growth;
    }
    faces.emplace_back(Recipe::colour, landmarks);
  }
  return faces;
}

std::vector<Vector> scattered_vectors(RandomValues& random, size_t count, double offset,
                                      double scale) {
  std::vector<Vector> vectors(count, {"", std::vector<float>(11)});
  for (Vector& vector : vectors) {
    for (float& number : vector.numbers)
      number = static_cast<float>(offset + scale * random.normal());
  }
  return vectors;
}

// The radius is each pair's own distance, which is the hardest for a bound.
template <class Value>
void expect_no_pair_lost(const std::vector<Value>& values) {
  for (size_t a = 1; a < values.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const std::vector rows{values[0], values[b]};
      bool is_found = false;
      Sieve<Value>(rows, between(values[b], values[a]))
          .find_pairs(
              {&values[a], 1}, 2, [](size_t, size_t row) { return row == 1; },
              [&](size_t, size_t) { is_found = true; });
      ASSERT_TRUE(is_found) << a << " and " << b;
    }
  }
}

TEST(Sieve, LosesNoPairOfFaces) {
  RandomValues random(1);
  std::vector<Face> faces = related_faces(random, 40);
  for (int i = 0; i < 5; ++i) faces.insert(faces.end(), {random.face(), random.extreme_face()});
  faces.push_back(random.one_ulp_from(faces.back()));
  on_every_target([&] { expect_no_pair_lost(faces); });
}

TEST(Sieve, LosesNoPairOfVectors) {
  RandomValues random(2);
  std::vector<Vector> vectors;
  for (const auto& [offset, scale] :
       {std::pair{0.0, 1.0}, {1e4, 1e-2}, {0.0, 1e-25}, {1e30, 1e25}, {0.0, 1e37}}) {
    const auto more = scattered_vectors(random, 10, offset, scale);
    expect_no_pair_lost(more);
    vectors.insert(vectors.end(), more.begin(), more.end());
  }
  on_every_target([&] { expect_no_pair_lost(vectors); });
}

template <class Value>
void expect_components(const std::vector<Value>& values, double radius) {
  std::vector<int32_t> expected(values.size());
  int32_t count = 0;
  const std::function<void(size_t)> spread = [&](size_t from) {
    expected[from] = count;
    for (size_t to = 0; to < values.size(); ++to) {
      if (expected[to] == 0 && between(values[from], values[to]) <= radius) spread(to);
    }
  };
  for (size_t row = 0; row < values.size(); ++row) {
    if (expected[row] != 0) continue;
    ++count;
    spread(row);
  }
  ASSERT_GT(count, 10);
  ASSERT_LT(count, values.size() - 10);
  const ReadRow<Value> read = [&](size_t row) { return values[row]; };
  for (const double memory : {1e4, 1e9})
    EXPECT_EQ(find_clusters(values.size(), read, {radius, 1, memory}), expected);
}

TEST(Clusters, AreTheConnectedComponentsWithAnyMemory) {
  RandomValues random(3);
  expect_components(related_faces(random, 600), 0.1);
  expect_components(scattered_vectors(random, 600, 5, 1), 2.1);
}

}  // namespace
}  // namespace fg
