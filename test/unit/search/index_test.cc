#include <gtest/gtest.h>

#include "memory_index.h"
#include "support/every_target.h"
#include "support/random_values.h"

namespace fg {
namespace {

// People who differ most along the first axes, and their photos.
class People {
 public:
  explicit People(size_t width, double shift = 0) : width_(width), shift_(shift) {}

  Vector stranger() { return near({"", std::vector(width_, static_cast<float>(shift_))}, 1); }
  Vector photo_of(const Vector& person) { return near(person, 0.4); }

  std::vector<Vector> gallery(size_t rows, size_t photos_of_each = 1) {
    std::vector<Vector> all;
    for (Vector person; all.size() < rows; all.push_back(photo_of(person))) {
      if (all.size() % photos_of_each == 0) person = stranger();
    }
    return all;
  }

 private:
  Vector near(Vector vector, double spread) {
    for (size_t i = 0; i < width_; ++i)
      vector.numbers[i] += static_cast<float>(spread * random_.normal() / std::sqrt(i + 1));
    return vector;
  }

  size_t width_;
  double shift_;
  RandomValues random_{1};
};

testing::AssertionResult is_exact(MemoryIndex& index, const Vector& probe,
                                  size_t count = SIZE_MAX) {
  Ranking ranking = index.search(probe);
  return testing::AssertionResult(index.distances(ranking, count) == index.true_distances(count));
}

double recall_of(MemoryIndex& index, double asked, const std::function<Vector()>& next_probe) {
  constexpr int kProbes = 150;
  double found = 0;
  for (int i = 0; i < kProbes; ++i) {
    Ranking ranking = index.search(next_probe(), asked);
    const double tenth = index.true_distances(10).back();
    for (const double distance : index.distances(ranking, 10)) found += distance <= tenth ? 1 : 0;
  }
  return found / (10 * kProbes);
}

TEST(Index, GivesTheTrueOrderOnEveryTargetAndMeasuresFewRows) {
  for (const size_t width : {2, 40, 1100}) {
    People people(width);
    MemoryIndex index(people.gallery(3300, 3));
    ASSERT_GT(index.open().grouping().lists, 0U);
    on_every_target([&] {
      EXPECT_TRUE(is_exact(index, people.stranger())) << width;
      Ranking ranking = index.search(people.stranger());
      index.measured = 0;
      index.distances(ranking, 10);
      EXPECT_LT(index.measured, 100U) << width;
    });
  }
}

TEST(Index, SortsTheTableWhenItsMemoryRunsOut) {
  People people(8);
  std::vector<Vector> rows = people.gallery(4000);
  rows.insert(rows.end(), 5000, rows[0]);
  MemoryIndex index(rows);
  for (const double recall : {1.0, 0.5}) {
    Ranking ranking = index.search(people.photo_of(rows[0]), recall, 64 << 10);
    std::vector<double> found = index.distances(ranking);
    if (recall < 1) std::ranges::sort(found);
    EXPECT_EQ(found, index.true_distances());
  }
  EXPECT_EQ(index.sorts, 2U);
}

TEST(Index, KeepsItsRecallWithManyPhotosOfEachPerson) {
  People people(48);
  MemoryIndex index(people.gallery(12'000, 60));
  const double low = recall_of(index, 0.5, [&] { return people.stranger(); });
  EXPECT_TRUE(low >= 0.5 && low < 0.99) << low;
  EXPECT_GE(recall_of(index, 0.95, [&] { return people.stranger(); }), 0.95);

  People newcomers(48, 0.3);
  for (const Vector& photo : newcomers.gallery(1200, 5)) index.add(photo);
  EXPECT_GE(recall_of(index, 0.95, [&] { return newcomers.stranger(); }), 0.95);
}

TEST(Index, LosesNothingWhereverAnInsertIsCutShort) {
  People people(8);
  for (const size_t rows : {10, 3300}) {
    MemoryIndex index(people.gallery(rows));
    const Vector person = people.stranger();
    for (size_t writes = 0; writes < size_t{9} * 40; ++writes) {
      index.store().writes_left = writes % 9;
      try {
        index.add(people.photo_of(person));
      } catch (const Crash&) {
      }
    }
    EXPECT_GE(index.rows.size(), rows + 40);
    EXPECT_TRUE(is_exact(index, person));
  }
}

TEST(Index, AsksForRegroupingAfterGrowthDriftOrEmptying) {
  People people(8);
  MemoryIndex index({});
  const auto add = [&](People& from, size_t count) {
    for (const Vector& photo : from.gallery(count)) index.add(photo);
    const bool is_needed = index.needs_regrouping();
    if (is_needed) index.regroup([] {});
    EXPECT_FALSE(index.needs_regrouping());
    return is_needed;
  };
  EXPECT_FALSE(add(people, 3000));
  EXPECT_TRUE(add(people, 1000));
  EXPECT_FALSE(add(people, 400));
  EXPECT_TRUE(add(people, 400));
  People others(8, 5);
  EXPECT_TRUE(add(others, 400));
  index.remove_if([](RowId row) { return row % 10 != 0; });
  EXPECT_TRUE(add(people, 0));
  EXPECT_TRUE(is_exact(index, people.stranger()));
}

TEST(Index, RegroupsBesideAWriterAndAScan) {
  People people(8);
  MemoryIndex index(people.gallery(4000));
  index.remove_if([](RowId row) { return row % 7 == 0; });
  Ranking ranking = index.search(people.stranger());
  const std::vector<double> expected = index.true_distances();
  std::vector<double> found = index.distances(ranking, 100);

  // Farther than any, since this table has no snapshots.
  People far(8, 99);
  size_t turns = 0;
  index.regroup([&] {
    for (const Vector& photo : far.gallery(turns++ == 0 ? 200 : 9)) index.add(photo);
  });
  std::ranges::copy(index.distances(ranking, expected.size() - 100), std::back_inserter(found));
  EXPECT_EQ(found, expected);
  EXPECT_TRUE(is_exact(index, people.stranger()));
}

}  // namespace
}  // namespace fg
