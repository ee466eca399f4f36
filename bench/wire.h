#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gaussian/face.h"

// PostgreSQL's binary forms.
namespace fg {

template <class Number>
std::string binary(Number number) {
  auto bytes = std::bit_cast<std::array<char, sizeof(Number)>>(number);
  if (std::endian::native == std::endian::little) std::reverse(bytes.begin(), bytes.end());
  return {bytes.data(), bytes.size()};
}

inline std::string binary_floats(std::span<const float> numbers) {
  std::string bytes;
  for (const float number : numbers) bytes += binary(number);
  return bytes;
}

inline std::string binary_facefeature(const Face& face) {
  return binary(face.format()) + binary(face.recipe()) + binary_floats(face.numbers());
}

// Format 1, and a model name of no letters.
inline std::string binary_facevector(std::span<const float> numbers) {
  return binary(uint8_t{1}) + binary(uint8_t{0}) + binary(static_cast<uint32_t>(numbers.size())) +
         binary_floats(numbers);
}

inline std::string binary_pgvector(std::span<const float> numbers) {
  return binary(static_cast<int16_t>(numbers.size())) + binary(int16_t{0}) + binary_floats(numbers);
}

// The numbers of a binary real[], in which a length comes before each.
inline std::vector<float> floats_of_array(std::string_view array) {
  constexpr size_t kHeader = 20;
  std::vector<float> numbers;
  for (size_t at = kHeader + sizeof(int32_t); at < array.size(); at += 2 * sizeof(float)) {
    uint32_t bits = 0;
    for (const char byte : array.substr(at, sizeof bits)) bits = bits << 8 | uint8_t(byte);
    numbers.push_back(std::bit_cast<float>(bits));
  }
  return numbers;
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
