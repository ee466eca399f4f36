#pragma once

// All that an index asks of its host: bytes that last, and a sort. docs/index_design.md has the
// layout.

#include <optional>

#include "search/bytes.h"

namespace fg {

// A table's row. Never 0, which marks a free slot.
using RowId = uint64_t;

// A generation of an index is these arrays of bytes.
enum class Stream : uint8_t {
  layout,
  recall,
  counts,
  owners,
  rows,
  keys,
  origins,
  loose,
  nulls,
  codes
};
inline constexpr size_t kMostLayers = 3;
inline constexpr size_t kStreams = static_cast<size_t>(Stream::codes) + kMostLayers;

inline Stream codes_of(size_t layer) {
  return static_cast<Stream>(static_cast<size_t>(Stream::codes) + layer);
}

// The generation that was being read has been replaced, and its pages are being reused.
struct Outdated {};

// Where some bytes probably lie, in up to two pieces. It is only for prefetching, where a wrong
// guess is harmless. A kernel fetches a line for each that it reads, since many at once would stall
// it.
struct Ahead {
  static constexpr size_t kLine = 64;

  [[gnu::always_inline]] void fetch(size_t offset) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>((offset < split ? first : second) + offset));
  }
  [[gnu::always_inline]] void fetch(size_t offset, size_t size) const {
    for (size_t at = 0; at < size; at += kLine) fetch(offset + at);
  }

  uintptr_t first = 0;
  uintptr_t second = 0;  // as if it began where the first does
  size_t split = 0;
};

class Store {
 public:
  struct Piece {
    uint64_t offset;
    Bytes bytes;
  };

  virtual ~Store() = default;

  // A multiple of 8. A crash keeps or loses what one call wrote to a page as a whole.
  virtual size_t page_bytes() const = 0;

  // Zeros where nothing was written. They last until this stream's next read, a write, or release.
  virtual const uint8_t* read(Stream stream, uint64_t offset, size_t size) = 0;

  // Must come before anything slow, and before the host gets control back.
  virtual void release() = 0;

  virtual Ahead expect(Stream /*stream*/, uint64_t /*offset*/, size_t /*size*/) { return {}; }

  void prefetch(Stream stream, uint64_t offset, size_t size) {
    expect(stream, offset, size).fetch(0, size + Ahead::kLine - 1);
  }

  // In rising order. The host lets only one writer in at a time.
  virtual void write_all(Stream stream, std::span<const Piece> pieces) = 0;

  void write(Stream stream, uint64_t offset, Bytes bytes) {
    const Piece piece{offset, bytes};
    write_all(stream, {&piece, 1});
  }

  template <class T>
  T get(Stream stream, uint64_t offset) {
    return value_at<T>(read(stream, offset, sizeof(T)));
  }
};

// Sorts more than fits in memory.
class Sorter {
 public:
  struct Item {
    double key;
    Bytes bytes;  // until the next call
  };

  virtual ~Sorter() = default;
  virtual void put(const Item& item) = 0;

  // The first call ends the input.
  virtual std::optional<Item> next() = 0;
};

}  // namespace fg
