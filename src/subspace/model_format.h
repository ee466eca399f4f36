#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "subspace/model.h"

namespace fg {

// One little-endian form serves storage, binary I/O and, in hex, text.
std::vector<uint8_t> serialise(const Model& model);

// Users can forge the bytes, so this trusts none of them.
Model parse_model(std::span<const uint8_t> bytes);

// The first bytes, which hold the checksum of the rest.
inline constexpr size_t kModelIdentityBytes = 9;

}  // namespace fg
