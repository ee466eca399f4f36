#pragma once

#include <cstdint>
#include <span>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace fg {

// The same on every machine and in every release, so it may be stored.
inline uint64_t checksum(std::span<const std::byte> bytes, uint64_t seed = 0) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

}  // namespace fg
