#pragma once

#include <cstddef>
#include <span>

namespace fg {

// Records of one size, which may not all fit in memory.
class Shelf {
 public:
  virtual ~Shelf() = default;

  virtual void put(size_t place, std::span<const std::byte> record) = 0;

  // Of a record that has been put.
  virtual void get(size_t place, std::span<std::byte> record) = 0;
};

}  // namespace fg
