#include "search/pool.h"

#include <gtest/gtest.h>

namespace fg {
namespace {

// The few highest lie just where the pool samples them.
TEST(Pool, MakesRoomEvenIfItsSampleMisleads) {
  constexpr uint32_t kCapacity = 1024;
  Pool<uint32_t> pool(kCapacity, HUGE_VALF);
  for (uint32_t i = 0; i < kCapacity; ++i) pool.offer(i % 32 == 0 ? 2 : 1, i);
  EXPECT_EQ(pool.limit(), 2);
  EXPECT_EQ(pool.take_all().size(), kCapacity - 32);
}

}  // namespace
}  // namespace fg
