#pragma once

// The text and binary forms.

#include <string>

#include "base/wire.h"
#include "gaussian/face.h"

namespace fg {

Gaussian parse_gaussian(std::string_view text);
std::string to_text(const Gaussian& gaussian);

Face parse_face(std::string_view text);
std::string to_text(const Face& face);

// A reader takes its value off the front of the bytes.
Gaussian read_gaussian(WireBytes& bytes);
std::vector<uint8_t> to_wire(const Gaussian& gaussian);

Face read_face(WireBytes& bytes);
std::vector<uint8_t> to_wire(const Face& face);

}  // namespace fg
