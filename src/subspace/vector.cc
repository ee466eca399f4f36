#include "subspace/vector.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/text.h"
#include "gaussian/tangent.h"

namespace fg {

void require_dimensions(size_t count) {
  if (count == 0) throw Error(Fault::value, "a facevector must have at least 1 dimension");
  if (count > kMaxDimensions) {
    throw Error(Fault::limit, "a facevector cannot have more than {} dimensions", kMaxDimensions);
  }
}

bool is_prefix(std::string_view name) {
  constexpr std::string_view kCharacters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
  return name.size() <= kMaxModelName &&
         name.find_first_not_of(kCharacters) == std::string_view::npos;
}

void require_valid(const VectorView& vector) {
  require_dimensions(vector.size());
  if (!is_prefix(vector.model)) {
    throw Error(Fault::value, "invalid model name in a facevector")
        .with_hint("Use up to {} letters, digits, underscores, dots and hyphens.", kMaxModelName);
  }
  const auto bad =
      std::ranges::find_if_not(vector.numbers, [](float x) { return std::isfinite(x); });
  if (bad != vector.numbers.end()) {
    throw Error(Fault::value, "dimension {}: {}", bad - vector.numbers.begin() + 1,
                std::isnan(*bad) ? "NaN is not allowed" : "infinite values are not allowed");
  }
}

std::string described(std::string_view model, size_t dimensions) {
  return fmt::format("a {}vector of {} dimension{}",
                     model.empty() ? "" : fmt::format("\"{}\" ", model), dimensions,
                     dimensions == 1 ? "" : "s");
}

void throw_incomparable(const VectorView& a, const VectorView& b) {
  throw Error(Fault::mismatch, "cannot compare {} with {}", described(a.model, a.size()),
              described(b.model, b.size()))
      .with_hint("Make both with the same model.");
}

int compare(const VectorView& a, const VectorView& b) {
  if (a.size() != b.size()) return a.size() < b.size() ? -1 : 1;
  if (a.model != b.model) return a.model.compare(b.model);
  const auto [x, y] = std::ranges::mismatch(a.numbers, b.numbers);
  if (x == a.numbers.end()) return 0;
  return *x < *y ? -1 : 1;
}

Vector to_vector(const Face& face) {
  const Tangent tangent = tangent_of(face);
  Vector vector{std::string(name_of(face.recipe())), std::vector<float>(kFaceNumbers)};
  for (int i = 0; i < kFaceNumbers; ++i) {
    vector.numbers[i] = tangent[i % Gaussian::kNumbers][i / Gaussian::kNumbers];
  }
  return vector;
}

Vector parse_vector(std::string_view text) {
  TextReader reader("facevector", text);
  Vector vector{std::string(reader.prefix().value_or("")), {}};
  const size_t count = std::ranges::count(text, ',') + 1;
  require_dimensions(count);
  vector.numbers.resize(count);
  vector.numbers.resize(reader.list<float>(vector.numbers));
  reader.expect_end();
  require_valid(vector);
  return vector;
}

std::string to_text(const VectorView& vector) {
  std::string text = vector.model.empty() ? "" : fmt::format("{}:", vector.model);
  append_list(text, vector.numbers);
  return text;
}

Vector read_vector(WireBytes& bytes) {
  WireReader reader(bytes, "facevector");
  Vector vector{std::string(reader.read<uint8_t>(), ' '), {}};
  reader.read_into<char>(vector.model);
  const auto dimensions = reader.read<uint32_t>();
  require_dimensions(dimensions);
  vector.numbers.resize(dimensions);
  reader.read_into<float>(vector.numbers);
  require_valid(vector);
  return vector;
}

std::vector<uint8_t> to_wire(const VectorView& vector) {
  return WireWriter(6 + vector.model.size() + vector.bytes().size())
      .write<uint8_t>(vector.model.size())
      .write_all<char>(vector.model)
      .write<uint32_t>(vector.size())
      .write_all(vector.numbers)
      .finish();
}

}  // namespace fg
