#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/wire.h"
#include "gaussian/face.h"

// The binary forms of the extension's types, and of pgvector's.
namespace fg {

inline std::string binary_floats(std::span<const float> numbers) {
  std::string bytes;
  for (const float number : numbers) bytes += binary(number);
  return bytes;
}

inline std::string binary_facefeature(const Face& face) {
  return binary(face.format()) + binary(face.recipe()) + binary_floats(face.numbers());
}

// In format 1.
inline std::string binary_named_vector(const std::string& model, std::span<const float> numbers) {
  return binary(uint8_t{1}) + binary(static_cast<uint8_t>(model.size())) + model +
         binary(static_cast<uint32_t>(numbers.size())) + binary_floats(numbers);
}

inline std::string binary_facevector(std::span<const float> numbers) {
  return binary_named_vector("", numbers);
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
    for (const char byte : array.substr(at, sizeof bits))
      bits = bits << 8 | static_cast<uint8_t>(byte);
    numbers.push_back(std::bit_cast<float>(bits));
  }
  return numbers;
}

}  // namespace fg
