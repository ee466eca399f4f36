#pragma once

#include <optional>
#include <vector>

#include "imaging/finding/shape_cascade.h"
#include "imaging/photo.h"

namespace fg {

// In the photo's pixels.
struct Sighting {
  Box box;
  Shape shape;           // the finder's own landmarks
  double certainty = 1;  // less if it may be no face
};

// A detector, with the alignment and the measure of quality that suit its landmarks.
class Finder {
 public:
  virtual ~Finder() = default;

  // The face that the photo is of.
  virtual std::optional<Sighting> subject(Photo& photo) const = 0;

  // Largest first.
  virtual std::vector<Sighting> faces(Photo& photo, const Wanted& wanted) const = 0;

  virtual Quality quality(Photo& photo, const Sighting& face) const = 0;

  // The square that a network takes.
  virtual cv::Mat3b aligned(Photo& photo, const Sighting& face, int side) const = 0;

  // Of its files, and of its own version.
  virtual std::vector<uint64_t> checksums() const = 0;
};

// The subject, or an error.
inline Sighting required_subject(const Finder& finder, Photo& photo) {
  if (std::optional<Sighting> face = finder.subject(photo)) return *face;
  throw no_face_found(fmt::format("{} by {} photo", photo.size().width, photo.size().height));
}

// Takes the whole picture for its subject.
class WholePicture final : public Finder {
 public:
  std::optional<Sighting> subject(Photo& photo) const override {
    const auto [width, height] = photo.size();
    return Sighting{{{0, 0}, {1.0 * width, 1.0 * height}}, {}};
  }
  std::vector<Sighting> faces(Photo& photo, const Wanted& /*wanted*/) const override {
    return {*subject(photo)};
  }
  Quality quality(Photo& /*photo*/, const Sighting& /*face*/) const override { return {1, {}}; }
  cv::Mat3b aligned(Photo& photo, const Sighting& /*face*/, int side) const override {
    return photo.thumbnail(side);
  }
  std::vector<uint64_t> checksums() const override { return {}; }
};

}  // namespace fg
