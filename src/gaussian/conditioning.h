#pragma once

#include "gaussian/face.h"

namespace fg {

// The narrowest scalar arithmetic in which the measures are accurate for a Gaussian, and cannot
// overflow.
enum class Width { doubles, long_doubles, singular };

// NaN and infinity never pass for doubles.
Width width_needed(const Gaussian& gaussian);

// Whether floats would do as well, for every landmark. They never do for NaN or infinity.
bool suits_floats(const Face& face);

}  // namespace fg
