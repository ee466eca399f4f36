#include "imaging/finding/yunet_finder.h"

#include <algorithm>

#include "imaging/finding/alignment.h"
#include "imaging/finding/closer_look.h"
#include "imaging/finding/quality.h"
#include "imaging/finding/yunet_search.h"

namespace fg {
namespace {

// Raised by any change that moves landmarks or pixels, so that vectors get a new prefix.
constexpr uint64_t kVersion = 1;

// In a large photo, the search for a subject stops at this share of its longer side.
constexpr double kLeastSubjectShare = 1.0 / 80;

Sighting sighting_of(const Detection& face) {
  const bool is_sideways = quarter_turns_to_upright(face.frame) % 2 == 1;
  auto [width, height] = face.extent * face.size();
  if (is_sideways) std::swap(width, height);
  return {box_around(face.centre(), width, height),
          {face.points.begin(), face.points.end()},
          certainty_of(face)};
}

}  // namespace

YunetFinder::YunetFinder(Network yunet) : yunet_(std::move(yunet)) {
  // Another network is then an error whatever the photo.
  run_yunet(yunet_, cv::Mat3b::zeros(32, 64), {}, 1);
}

std::optional<Sighting> YunetFinder::subject(Photo& photo) const {
  const double longer_side = std::max(photo.size().width, photo.size().height);
  YunetSearch search(yunet_, photo,
                     std::max<double>(kDefaultMinFace, kLeastSubjectShare * longer_side));
  const std::optional<Detection> face = search.find_subject();
  return face ? std::optional(sighting_of(*face)) : std::nullopt;
}

std::vector<Sighting> YunetFinder::faces(Photo& photo, const Wanted& wanted) const {
  YunetSearch search(yunet_, photo, wanted.min_face);
  const std::vector<Detection> found = search.find_down_to(wanted.least_share);
  std::vector<Sighting> sightings(found.size());
  std::ranges::transform(found, sightings.begin(), sighting_of);
  return sightings;
}

Quality YunetFinder::quality(Photo& photo, const Sighting& face) const {
  return quality_by_key_points(photo, face.shape, face.certainty);
}

cv::Mat3b YunetFinder::aligned(Photo& photo, const Sighting& face, int side) const {
  return brightened_view(photo, arcface_square(face.shape).after(centred_box(side, side).inverse()),
                         side);
}

std::vector<uint64_t> YunetFinder::checksums() const { return {yunet_.checksum(), kVersion}; }

}  // namespace fg
