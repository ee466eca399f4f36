#include "subspace/vector_wire.h"

namespace fg {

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
