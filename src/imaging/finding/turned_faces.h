#pragma once

#include <vector>

#include "imaging/finding/detector.h"
#include "imaging/networks/network.h"
#include "imaging/photo.h"

namespace fg {

// Faces that are turned far or partly hidden, best first. The network that finds them is slow, so
// it sees the photo at a small size, and upright only.
std::vector<Hit> scan_for_turned_faces(const Network& network, Photo& photo);

}  // namespace fg
