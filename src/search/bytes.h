#pragma once

// Plain values, and keys, as an index stores them.

#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "search/key.h"

namespace fg {

using Bytes = std::span<const uint8_t>;

template <class T>
Bytes bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const uint8_t*>(values.data()), values.size_bytes()};
}

template <class T>
Bytes bytes_of_one(const T& value) {
  return bytes_of<T>({&value, 1});
}

template <class T>
T value_at(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

inline void append(Bytes more, std::vector<uint8_t>& bytes) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

constexpr size_t rounded_up(size_t size, size_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

// A key is stored without its kind.
constexpr size_t key_size(KeyKind kind) {
  return kind.width == 0 ? 0 : sizeof(Scales) + rounded_up(kind.width, sizeof(float));
}

inline void append_key(const KeyView& key, std::vector<uint8_t>& bytes) {
  const size_t end = bytes.size() + key_size(key.kind);
  append(bytes_of_one(key.scales), bytes);
  append(bytes_of<int8_t>({key.codes, key.kind.width}), bytes);
  bytes.resize(end);
}

inline KeyView key_in(KeyKind kind, const uint8_t* bytes) {
  if (kind.width == 0) return {};
  return {kind, value_at<Scales>(bytes), reinterpret_cast<const int8_t*>(bytes + sizeof(Scales))};
}

// Takes back what was appended, in the same order.
class Unpacker {
 public:
  explicit Unpacker(Bytes bytes) : rest_(bytes) {}

  template <class T>
  T value() {
    return value_at<T>(take(sizeof(T)));
  }

  template <class T>
  void fill(std::span<T> values) {
    std::memcpy(values.data(), take(values.size_bytes()), values.size_bytes());
  }

  std::vector<Key> keys(KeyKind kind, size_t count) {
    std::vector<Key> keys(count);
    for (Key& key : keys) key = Key::copy_of(key_in(kind, take(key_size(kind))));
    return keys;
  }

  Bytes rest() const { return rest_; }

 private:
  const uint8_t* take(size_t size) { return std::exchange(rest_, rest_.subspan(size)).data(); }

  Bytes rest_;
};

}  // namespace fg
