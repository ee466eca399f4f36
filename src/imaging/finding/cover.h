#pragma once

#include "imaging/photo.h"

namespace fg {

// Near 1 for a bare face, and near 0 behind a mask or dark glasses. `square` is ArcFace's.
double share_uncovered(Photo& photo, const Similarity& square);

}  // namespace fg
