#include "search/ranking.h"

#include <gtest/gtest.h>

#include "support/random_values.h"

namespace fg {
namespace {

constexpr size_t kLists = 200;
constexpr size_t kListPages = 5;
constexpr size_t kPageRows = 20;
constexpr size_t kListRows = kListPages * kPageRows;
constexpr size_t kRows = (kLists + 1) * kListRows;

// Rows whose bounds grow by `slope` from list to list. The last ones are loose. If it has a `blur`,
// it can glance at pages, and its estimates are off by about that much.
class FakeSource final : public RowSource {
 public:
  FakeSource(uint64_t seed, double slope, std::optional<double> blur) : can_glance_(blur) {
    RandomValues random(seed);
    for (size_t row = 0; row < kRows; ++row) {
      const size_t list = row / kListRows;
      bounds.push_back(static_cast<float>(9 + random.normal() + slope * static_cast<double>(list)));
      estimates_.push_back(static_cast<float>(bounds.back() + blur.value_or(0) * random.normal()));
    }
  }

  void read_all(const Visit& visit) override { read_lists(0, kLists + 1, visit); }
  void read_loose(const Visit& visit) override { read_lists(kLists, kLists + 1, visit); }
  size_t lists() override { return kLists; }
  void read_lists(size_t first, size_t end, const Visit& visit) override {
    for (uint32_t page = first * kListPages; page < end * kListPages; ++page)
      read_pages({&page, 1}, visit);
  }
  void glance_at_lists(size_t first, size_t end, const Glance& glance) override {
    for (uint32_t page = first * kListPages; page < end * kListPages; ++page) {
      glance(page, std::ranges::min(std::span(estimates_).subspan(page * kPageRows, kPageRows)));
    }
  }
  bool can_glance() const override { return can_glance_; }
  void read_pages(std::span<const uint32_t> pages, const Visit& visit) override {
    reads += pages.size();
    for (const uint32_t page : pages) visit(Page(bounds, page * kPageRows));
  }

  std::vector<float> bounds;
  size_t reads = 0;

 private:
  struct Page final : Batch {
    size_t first;
    Page(std::span<const float> all, size_t from) : first(from) {
      bounds = all.subspan(from, kPageRows);
    }
    std::optional<uint64_t> row(size_t slot) const override { return first + slot; }
  };

  bool can_glance_;
  std::vector<float> estimates_;
};

// With no estimates, good ones, and ones that tell nothing.
class Ranked : public testing::TestWithParam<std::optional<double>> {};
INSTANTIATE_TEST_SUITE_P(Estimates, Ranked, testing::Values(std::nullopt, 0.3, 1000.0));

std::vector<Candidate> take(FakeSource& source, const Ranking::Options& options,
                            size_t count = SIZE_MAX) {
  Ranking ranking(source, options);
  std::vector<Candidate> taken;
  for (std::optional<Candidate> next; taken.size() < count && (next = ranking.next());)
    taken.push_back(*next);
  return taken;
}

TEST_P(Ranked, GivesEveryRowOnceWithNullsLastAtAnyRecallAndMemory) {
  FakeSource source(1, 0.1, GetParam());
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

TEST_P(Ranked, MeetsTheRecallWhetherOrNotTheListsHelp) {
  constexpr int kQueries = 40;
  for (const double slope : {0.0, 0.01, 0.1, 1.0}) {
    size_t found = 0;
    size_t reads = 0;
    for (int seed = 0; seed < kQueries; ++seed) {
      FakeSource source(seed, slope, GetParam());
      const auto taken = take(source, {0.95, 1, 1 << 22}, 10);
      reads += source.reads;
      const float tenth = take(source, {1, 1, 1 << 22}, 10).back().bound;
      found += std::ranges::count_if(taken, [&](const Candidate& c) { return c.bound <= tenth; });
    }
    EXPECT_GE(found, 0.95 * 10 * kQueries) << slope;
    const double share_read = static_cast<double>(reads) / (kQueries * kLists * kListPages);
    EXPECT_TRUE(slope < 0.1 || share_read < 0.25) << slope;
    // With no slope, the best fifth of the pages changes as lists open: (1 + ln 5)/5 are read.
    EXPECT_TRUE(GetParam() != 0.3 || share_read < 0.6) << slope << ": " << share_read;
  }
}

}  // namespace
}  // namespace fg
