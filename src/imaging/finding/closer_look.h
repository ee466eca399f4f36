#pragma once

#include "imaging/finding/yunet.h"
#include "imaging/photo.h"

namespace fg {

// A square view of a face, which is brightened if it is dim.
cv::Mat3b brightened_view(Photo& photo, const Similarity& to_photo, int side, int least_shrink = 1);

// Finds which way up a proposed face lies, and then its landmarks and its score from views in which
// it is level and of one size. So these hardly depend on the proposal, which was made in the photo
// at this shrink.
Detection look_closer(const Network& yunet, Photo& photo, const Detection& proposal, int shrink);

}  // namespace fg
