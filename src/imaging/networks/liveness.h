#pragma once

#include "imaging/finding/yunet_finder.h"

namespace fg {

// Tells a face in front of the camera from a print or a screen, by MiniFASNet.
class LivenessCheck {
 public:
  explicit LivenessCheck(const Installation& installation);

  // Of the photo's subject, from 0 to 1.
  double score(Bytes bytes) const;

 private:
  Network network_;
  YunetFinder finder_;
};

}  // namespace fg
