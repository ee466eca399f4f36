#pragma once

#include "gaussian/face.h"

namespace fg {

// The narrowest arithmetic in which the measures are accurate for a Gaussian, and cannot overflow.
enum class Width { floats, doubles, long_doubles, singular };

// NaN and infinity never pass for floats or doubles.
Width width_needed(const Gaussian& gaussian);

// Whether floats are enough for every landmark.
bool suits_floats(const Face& face);

}  // namespace fg
