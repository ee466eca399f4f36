#pragma once

#include "gaussian/wire.h"
#include "subspace/vector.h"

namespace fg {

Vector read_vector(WireBytes& bytes);
std::vector<uint8_t> to_wire(const VectorView& vector);

}  // namespace fg
