#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/wire.h"
#include "gaussian/face.h"

namespace fg {

inline constexpr size_t kMaxDimensions = 65535;
inline constexpr size_t kMaxModelName = 63;

// A facevector whose memory is someone else's.
struct VectorView {
  std::string_view model;  // what made it; may be empty
  std::span<const float> numbers;

  size_t size() const { return numbers.size(); }
  std::span<const std::byte> bytes() const { return std::as_bytes(numbers); }
};

struct Vector {
  std::string model;
  std::vector<float> numbers;

  // NOLINTNEXTLINE(google-explicit-constructor): as a string converts to its view
  operator VectorView() const { return {model, numbers}; }
};

inline Vector copy_of(const VectorView& vector) {
  return {std::string(vector.model), {vector.numbers.begin(), vector.numbers.end()}};
}

void require_dimensions(size_t count);

// Whether a vector may have this as its model's name.
bool is_prefix(std::string_view name);

// Throws unless the length, the model's name and every number are allowed.
void require_valid(const VectorView& vector);

[[noreturn]] void throw_incomparable(const VectorView& a, const VectorView& b);

inline bool are_comparable(const VectorView& a, const VectorView& b) {
  return a.size() == b.size() && a.model == b.model;
}

inline void require_comparable(const VectorView& a, const VectorView& b) {
  if (!are_comparable(a, b)) throw_incomparable(a, b);
}

// Such as: a "colour" vector of 225 dimensions.
std::string described(std::string_view model, size_t dimensions);

// A total order with no other meaning: negative, zero or positive.
int compare(const VectorView& a, const VectorView& b);

// The face's tangent coordinates, named after its recipe.
Vector to_vector(const Face& face);

Vector parse_vector(std::string_view text);
std::string to_text(const VectorView& vector);

Vector read_vector(WireBytes& bytes);
std::vector<uint8_t> to_wire(const VectorView& vector);

}  // namespace fg
