#pragma once

#include "imaging/imaging.h"
#include "imaging/photo.h"

namespace fg {

// Turns the pixels around a face's landmarks into Gaussians.
using Describer = Face (*)(Photo& photo, const Anchors& anchors);

// Throws for a recipe that cannot be taken from a face.
Describer describer_for(Recipe recipe);

// The colours in each cell of a 5 by 5 grid, row after row.
Face describe_grid(Photo& photo);

}  // namespace fg
