#pragma once

#include "imaging/finding/landmarks.h"

namespace fg {

// From 0 to 1. It falls as a face gets small, blurred, dark, clipped or turned.
double quality_of(Photo& photo, const Shape& shape);

}  // namespace fg
