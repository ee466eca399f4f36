#pragma once

#include "imaging/finding/finder.h"
#include "imaging/networks/network.h"

namespace fg {

// YuNet, with ArcFace's alignment. The subject is chosen by size and nearness to the middle.
class YunetFinder final : public Finder {
 public:
  explicit YunetFinder(Network yunet);

  std::optional<Sighting> subject(Photo& photo) const override;
  std::vector<Sighting> faces(Photo& photo, const Wanted& wanted) const override;
  Quality quality(Photo& photo, const Sighting& face) const override;
  cv::Mat3b aligned(Photo& photo, const Sighting& face, int side) const override;
  std::vector<uint64_t> checksums() const override;

 private:
  Network yunet_;
};

}  // namespace fg
