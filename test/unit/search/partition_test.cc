#include "search/partition.h"

#include <gtest/gtest.h>

#include "support/every_target.h"

namespace fg {
namespace {

TEST(Partition, SharesALineOfShortVectorsOutEvenly) {
  constexpr size_t kLists = 32;
  constexpr size_t kRowsInList = 10;
  for (const size_t width : {1, 2, 40}) {
    std::vector<Key> keys;
    while (keys.size() < kLists * kRowsInList)
      keys.push_back(key_of(Vector{"", std::vector(width, static_cast<float>(keys.size()))}));
    on_every_target([&] {
      const Partition partition(keys, kLists);
      std::vector<size_t> sizes(kLists);
      for (const uint32_t list : partition.lists_of(keys)) ++sizes.at(list);
      EXPECT_EQ(sizes, std::vector(kLists, kRowsInList)) << width;
    });
  }
}

}  // namespace
}  // namespace fg
