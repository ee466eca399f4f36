#include "gaussian/forms.h"

#include "base/text.h"

namespace fg {
namespace {

template <class T>
void read_nine(TextReader& reader, std::span<T> numbers) {
  const size_t count = reader.list(numbers);
  if (count != numbers.size()) {
    throw reader.error(Fault::syntax, fmt::format("expected 9 numbers, not {}", count))
        .with_hint("Write a Gaussian as [m1,m2,m3,s11,s12,s13,s22,s23,s33].");
  }
}

}  // namespace

Gaussian parse_gaussian(std::string_view text) {
  TextReader reader("gaussian3", text);
  std::array<double, Gaussian::kNumbers> numbers{};
  read_nine<double>(reader, numbers);
  reader.expect_end();
  return validated(Gaussian::from(numbers));
}

std::string to_text(const Gaussian& gaussian) {
  std::string text;
  append_list<double>(text, gaussian.numbers());
  return text;
}

Face parse_face(std::string_view text) {
  TextReader reader("facefeature", text);
  const auto prefix = reader.prefix();
  const Recipe recipe = prefix ? recipe_named(*prefix) : Recipe::colour;
  std::array<float, kFaceNumbers> numbers{};
  size_t count = 0;
  reader.expect('[');
  do {
    reader.set_landmark(static_cast<int>(count + 1));
    if (count == kLandmarks) throw reader.error(Fault::syntax, "expected only 25 landmarks");
    read_nine(reader, std::span(&numbers[count++ * Gaussian::kNumbers], Gaussian::kNumbers));
  } while (reader.accept(','));
  reader.expect(']');
  reader.set_landmark(0);
  reader.expect_end();
  if (count != kLandmarks) {
    throw reader.error(Fault::syntax, fmt::format("expected 25 landmarks, not {}", count));
  }
  return {recipe, numbers};
}

std::string to_text(const Face& face) {
  std::string text =
      face.recipe() == Recipe::colour ? "" : fmt::format("{}:", name_of(face.recipe()));
  const auto numbers = face.numbers();
  text.reserve(numbers.size() * 16);
  for (size_t i = 0; i < numbers.size(); i += Gaussian::kNumbers) {
    text += i == 0 ? '[' : ',';
    append_list(text, std::span(&numbers[i], Gaussian::kNumbers));
  }
  return text += ']';
}

Gaussian read_gaussian(WireBytes& bytes) {
  WireReader reader(bytes, "gaussian3");
  return validated(Gaussian::from(reader.read_array<std::array<double, Gaussian::kNumbers>>()));
}

std::vector<uint8_t> to_wire(const Gaussian& gaussian) {
  return WireWriter(1 + sizeof gaussian).write_all<double>(gaussian.numbers()).finish();
}

Face read_face(WireBytes& bytes) {
  WireReader reader(bytes, "facefeature");
  const Recipe recipe = recipe_numbered(reader.read<uint8_t>());
  return {recipe, reader.read_array<std::array<float, kFaceNumbers>>()};
}

std::vector<uint8_t> to_wire(const Face& face) {
  return WireWriter(sizeof face).write(face.recipe()).write_all<float>(face.numbers()).finish();
}

}  // namespace fg
