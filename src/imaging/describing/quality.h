#pragma once

#include "imaging/finding/landmarks.h"

namespace fg {

// It falls as a face gets small, blurred, dark, clipped or turned.
Quality quality_of(Photo& photo, const Shape& shape);

}  // namespace fg
