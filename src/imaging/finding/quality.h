#pragma once

#include "imaging/finding/landmarks.h"

namespace fg {

// It falls as a face gets small, blurred, dark, clipped, turned or covered.
Quality quality_of(Photo& photo, const Shape& shape);

// The same from YuNet's points. It also falls with the certainty that
// it is a face.
Quality quality_by_key_points(Photo& photo, const Shape& points, double certainty);

}  // namespace fg
