#pragma once

#include "imaging/finding/yunet_finder.h"

namespace fg {

// Tells a face in front of the camera from a print or a screen, by MiniFASNet.
class LivenessCheck {
 public:
  explicit LivenessCheck(const Installation& installation);

  // From 0 to 1, of the photo's subject. It is 0 if that is not at this place.
  double score(Bytes bytes, const std::optional<Box>& place) const;

 private:
  Network network_;
  YunetFinder finder_;
};

}  // namespace fg
