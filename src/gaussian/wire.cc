#include "gaussian/wire.h"

namespace fg {

Gaussian read_gaussian(WireBytes& bytes) {
  std::array<double, Gaussian::kNumbers> numbers{};
  WireReader(bytes, "gaussian3").read_into<double>(numbers);
  return validated(Gaussian::from(numbers));
}

std::vector<uint8_t> to_wire(const Gaussian& gaussian) {
  return WireWriter(1 + sizeof gaussian).write_all<double>(gaussian.numbers()).finish();
}

Face read_face(WireBytes& bytes) {
  WireReader reader(bytes, "facefeature");
  const Recipe recipe = recipe_numbered(reader.read<uint8_t>());
  std::array<float, kFaceNumbers> numbers;
  reader.read_into<float>(numbers);
  return {recipe, numbers};
}

std::vector<uint8_t> to_wire(const Face& face) {
  return WireWriter(sizeof face).write(face.recipe()).write_all<float>(face.numbers()).finish();
}

}  // namespace fg
