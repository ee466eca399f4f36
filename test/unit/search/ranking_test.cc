#include "search/ranking.h"

#include <gtest/gtest.h>

#include "support/random_values.h"

namespace fg {
namespace {

constexpr size_t kLists = 200;
constexpr size_t kListRows = 100;
constexpr size_t kRows = (kLists + 1) * kListRows;

// Rows whose bounds grow by `slope` from list to list. The last ones are loose.
class FakeSource final : public RowSource {
 public:
  FakeSource(uint64_t seed, double slope) {
    RandomValues random(seed);
    for (size_t row = 0; row < kRows; ++row) {
      const size_t list = row / kListRows;
      bounds.push_back(static_cast<float>(9 + random.normal() + slope * static_cast<double>(list)));
    }
  }

  void read_all(const Visit& visit) override {
    for (size_t list = 0; list <= kLists; ++list) read_list(list, visit);
  }
  void read_loose(const Visit& visit) override { read_list(kLists, visit); }
  size_t lists() override { return kLists; }
  void read_list(size_t rank, const Visit& visit) override {
    ++reads;
    visit(List(bounds, rank * kListRows));
  }

  std::vector<float> bounds;
  size_t reads = 0;

 private:
  struct List final : Batch {
    size_t first;
    List(std::span<const float> all, size_t from) : first(from) {
      bounds = all.subspan(from, kListRows);
    }
    std::optional<uint64_t> row(size_t slot) const override { return first + slot; }
  };
};

std::vector<Candidate> take(FakeSource& source, const Ranking::Options& options,
                            size_t count = SIZE_MAX) {
  Ranking ranking(source, options);
  std::vector<Candidate> taken;
  for (std::optional<Candidate> next; taken.size() < count && (next = ranking.next());)
    taken.push_back(*next);
  return taken;
}

TEST(Ranking, GivesEveryRowOnceWithNullsLastAtAnyRecallAndMemory) {
  FakeSource source(1, 0.1);
  std::fill_n(source.bounds.begin() + 50, 5000, 7.F);
  std::fill_n(source.bounds.end() - 60, 60, HUGE_VALF);
  for (const double recall : {0.0, 0.95, 0.999999, 1.0}) {
    for (const size_t memory : {0, 1 << 30}) {
      const auto taken = take(source, {recall, 1.08F, memory});
      std::unordered_set<uint64_t> rows;
      for (const Candidate& candidate : taken) rows.insert(candidate.row);
      ASSERT_EQ(taken.size(), kRows);
      EXPECT_EQ(rows.size(), kRows);
      EXPECT_TRUE(
          std::ranges::is_partitioned(taken, [](auto c) { return std::isfinite(c.bound); }));
      EXPECT_TRUE(recall < 1 || std::is_sorted(taken.begin(), taken.end()));
    }
  }
}

TEST(Ranking, MeetsTheRecallWhetherOrNotTheListsHelp) {
  constexpr int kQueries = 40;
  for (const double slope : {0.0, 0.01, 0.1, 1.0}) {
    size_t found = 0;
    size_t reads = 0;
    for (int seed = 0; seed < kQueries; ++seed) {
      FakeSource source(seed, slope);
      const auto taken = take(source, {0.95, 1, 1 << 22}, 10);
      reads += source.reads;
      const float tenth = take(source, {1, 1, 1 << 22}, 10).back().bound;
      found += std::ranges::count_if(taken, [&](const Candidate& c) { return c.bound <= tenth; });
    }
    EXPECT_GE(found, 0.95 * 10 * kQueries) << slope;
    EXPECT_TRUE(slope < 0.1 || reads < kQueries * kLists / 4) << slope;
  }
}

}  // namespace
}  // namespace fg
