#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>

// PostgreSQL's binary forms.
namespace fg {

template <class Number>
std::string binary(Number number) {
  auto bytes = std::bit_cast<std::array<char, sizeof(Number)>>(number);
  if (std::endian::native == std::endian::little) std::reverse(bytes.begin(), bytes.end());
  return {bytes.data(), bytes.size()};
}

// The signature, no flags, and no extension.
inline std::string copy_header() {
  return std::string("PGCOPY\n\xff\r\n") + '\0' + binary(int32_t{0}) + binary(int32_t{0});
}

inline std::string copy_row(std::span<const std::string> values) {
  std::string bytes = binary(static_cast<int16_t>(values.size()));
  for (const std::string& value : values)
    bytes += binary(static_cast<int32_t>(value.size())) + value;
  return bytes;
}

inline std::string copy_trailer() { return binary(int16_t{-1}); }

}  // namespace fg
