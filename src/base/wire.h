#pragma once

// Binary forms: a format byte, then big-endian numbers.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "base/error.h"

namespace fg {

using WireBytes = std::span<const uint8_t>;

inline constexpr uint8_t kWireFormat = 1;

// To or from network order.
template <class T>
void copy_swapped(void* to, const void* from, size_t count) {
  static_assert(std::endian::native == std::endian::little);
  using Bits = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
  if constexpr (sizeof(T) == 1) {
    std::copy_n(static_cast<const char*>(from), count, static_cast<char*>(to));
  } else {
    static_assert(sizeof(T) == sizeof(Bits));
    for (size_t offset = 0; offset < count * sizeof(T); offset += sizeof(T)) {
      Bits bits = 0;
      std::memcpy(&bits, static_cast<const char*>(from) + offset, sizeof(T));
      bits = std::byteswap(bits);
      std::memcpy(static_cast<char*>(to) + offset, &bits, sizeof(T));
    }
  }
}

class WireReader {
 public:
  WireReader(WireBytes& bytes, std::string_view type) : rest_(bytes), type_(type) {
    if (const auto found = read<uint8_t>(); found != kWireFormat) {
      throw Error(Fault::binary, "invalid binary {}: unknown format {}", type, found);
    }
  }

  template <class T>
  void read_into(std::span<T> numbers) {
    if (numbers.size_bytes() > rest_.size())
      throw Error(Fault::binary, "invalid binary {}: it is cut short", type_);
    copy_swapped<T>(numbers.data(), rest_.data(), numbers.size());
    rest_ = rest_.subspan(numbers.size_bytes());
  }

  template <class T>
  T read() {
    T number{};
    read_into<T>({&number, 1});
    return number;
  }

  template <class Array>
  Array read_array() {
    Array numbers{};
    read_into<typename Array::value_type>(numbers);
    return numbers;
  }

 private:
  WireBytes& rest_;
  std::string_view type_;
};

class WireWriter {
 public:
  explicit WireWriter(size_t expected_bytes) {
    bytes_.reserve(expected_bytes);
    write(kWireFormat);
  }

  template <class T>
  WireWriter& write_all(std::span<const T> numbers) {
    const size_t start = bytes_.size();
    bytes_.resize(start + numbers.size_bytes());
    copy_swapped<T>(bytes_.data() + start, numbers.data(), numbers.size());
    return *this;
  }

  template <class T>
  WireWriter& write(T number) {
    return write_all<T>({&number, 1});
  }

  std::vector<uint8_t> finish() { return std::move(bytes_); }

 private:
  std::vector<uint8_t> bytes_;
};

}  // namespace fg
