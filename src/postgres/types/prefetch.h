#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <span>

#include "postgres/support/server.h"

namespace fg::pg {

// A scan waits on memory for longer than it computes. Its next rows lie below this one, since a
// heap page fills downwards, and its next page is often in the next buffer. A wrong guess is
// harmless.
// GCC drops a call to a function that only prefetches, unless it is inlined first.
[[gnu::always_inline]] inline void prefetch_coming_rows(std::span<const std::byte> row) {
  constexpr size_t kCacheLine = 64;
  constexpr size_t kLead = 512;
  constexpr size_t kLongest = 2048;
  for (size_t offset = 0; offset < std::min(row.size(), kLongest) + kCacheLine;
       offset += kCacheLine) {
    hwy::Prefetch(row.data() - kLead - offset);
    hwy::Prefetch(row.data() + BLCKSZ + offset);
  }
}

}  // namespace fg::pg
