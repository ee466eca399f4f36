#include "recognition/limiter.h"

#include <gtest/gtest.h>

#include <memory>

namespace fg {
namespace {

constexpr uint64_t kAnn = 7;

TEST(Limiter, LocksForAMinuteAfterFiveFailuresInOne) {
  const auto limiter = std::make_unique<Limiter>();
  for (const int64_t now : {1000, 1010, 1020, 1030, 1060}) {
    ASSERT_FALSE(limiter->is_locked(kAnn, now));
    limiter->add_failure(kAnn, now, 5);
  }
  EXPECT_FALSE(limiter->is_locked(kAnn + Limiter::kAccounts, 1060));
  EXPECT_TRUE(limiter->is_locked(kAnn, 1120));
  EXPECT_FALSE(limiter->is_locked(kAnn, 1121));
  limiter->add_failure(kAnn, 1121, 5);
  EXPECT_FALSE(limiter->is_locked(kAnn, 1121));
}

TEST(Limiter, ForgetsOlderFailures) {
  const auto limiter = std::make_unique<Limiter>();
  for (int64_t now = 1000; now < 2000; now += 16) {
    limiter->add_failure(kAnn, now, 5);
    ASSERT_FALSE(limiter->is_locked(kAnn, now));
  }
}

TEST(Limiter, IsNeitherEmptiedNorJammedByAFlood) {
  const auto limiter = std::make_unique<Limiter>();
  limiter->add_failure(kAnn, 1000, 2);
  for (uint64_t account = 100; account < 3 * Limiter::kAccounts; ++account) {
    if (!limiter->is_locked(account, 1001)) limiter->add_failure(account, 1001, 2);
  }
  EXPECT_FALSE(limiter->is_locked(1, 1002));
  ASSERT_FALSE(limiter->is_locked(kAnn, 1002));
  limiter->add_failure(kAnn, 1002, 2);
  EXPECT_TRUE(limiter->is_locked(kAnn, 1002));
  for (int i = 0; i < 2; ++i) limiter->add_failure(1, 1002, 2);
  EXPECT_TRUE(limiter->is_locked(1, 1002));
}

}  // namespace
}  // namespace fg
