#pragma once

// Binary input and output: a format byte, then big-endian numbers.

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "gaussian/error.h"
#include "postgres/datum.h"

extern "C" {
#include <lib/stringinfo.h>
#include <port/pg_bswap.h>
}

namespace fg::pg {

// To or from network order.
template <class T>
void copy_swapped(void* to, const void* from, size_t count) {
  using Bits = std::conditional_t<sizeof(T) == 8, uint64, uint32>;
  if constexpr (sizeof(T) == 1) {
    std::memcpy(to, from, count);
  } else {
    static_assert(sizeof(T) == sizeof(Bits));
    for (size_t offset = 0; offset < count * sizeof(T); offset += sizeof(T)) {
      Bits bits = 0;
      std::memcpy(&bits, static_cast<const char*>(from) + offset, sizeof(T));
      bits = sizeof(T) == 8 ? pg_hton64(bits) : pg_hton32(bits);
      std::memcpy(static_cast<char*>(to) + offset, &bits, sizeof(T));
    }
  }
}

class WireReader {
 public:
  WireReader(StringInfo message, std::string_view type, uint8_t format)
      : message_(message), type_(type) {
    if (const auto found = read<uint8_t>(); found != format) {
      throw Error(Fault::binary, "invalid binary {}: unknown format {}", type, found);
    }
  }

  template <class T>
  void read_into(std::span<T> numbers) {
    if (numbers.size_bytes() > static_cast<size_t>(message_->len - message_->cursor)) {
      throw Error(Fault::binary, "invalid binary {}: it is cut short", type_);
    }
    copy_swapped<T>(numbers.data(), message_->data + message_->cursor, numbers.size());
    message_->cursor += static_cast<int>(numbers.size_bytes());
  }

  template <class T>
  T read() {
    T number{};
    read_into<T>({&number, 1});
    return number;
  }

 private:
  StringInfo message_;
  std::string_view type_;
};

class WireWriter {
 public:
  explicit WireWriter(uint8_t format) { write(format); }

  template <class T>
  WireWriter& write_all(std::span<const T> numbers) {
    const size_t start = bytes_.size();
    bytes_.resize(start + numbers.size_bytes());
    copy_swapped<T>(&bytes_[start], numbers.data(), numbers.size());
    return *this;
  }

  template <class T>
  WireWriter& write(T number) {
    return write_all<T>({&number, 1});
  }

  Datum bytea() const { return to_datum(std::span<const uint8_t>(bytes_)); }

 private:
  std::vector<uint8_t> bytes_;
};

}  // namespace fg::pg
