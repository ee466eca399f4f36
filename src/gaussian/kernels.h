#pragma once

#include "gaussian/face_distance.h"

namespace fg {

// Float arithmetic on the best vector target of this processor. Faces must be tame.

void factor_face(const Face& face, FaceFactors& factors);

// An operator's value, or NaN where floats fall short. The last bits depend on which face is first.
float fast_distance(Measure measure, const FaceFactors& first, const FaceFactors& second);

}  // namespace fg
