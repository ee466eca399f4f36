#pragma once

// What the backend and the worker both know of photos and faces.

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "base/error.h"
#include "gaussian/face.h"
#include "subspace/vector.h"

namespace fg {

using Bytes = std::span<const uint8_t>;
using File = std::vector<uint8_t>;

inline constexpr size_t kMaxPhotoBytes = size_t{128} << 20;

inline void require_photo_size(size_t bytes) {
  if (bytes <= kMaxPhotoBytes) return;
  throw Error(Fault::photo_too_large, "photo is too large: {} bytes, and the limit is {} MB", bytes,
              kMaxPhotoBytes >> 20)
      .with_hint("Shrink the photo, or save it as a JPEG.");
}

// In pixels of the upright original.
struct Point {
  double x, y;

  bool operator==(const Point&) const = default;
};
struct Box {
  Point low, high;

  double longer_side() const { return std::max(high.x - low.x, high.y - low.y); }
  bool operator==(const Box&) const = default;
};

// Left brow, right brow, right eye, left eye, nose tip, mouth centre and chin, with left and right
// as seen in the picture.
using Anchors = std::array<Point, 7>;

// What can be wrong with a face.
enum class Flaw : uint8_t { small, blurred, dark, overexposed, cut_off, turned, covered };
inline constexpr std::array<std::string_view, 7> kFlawNames{
    "too small",           "too blurred",    "too dark",      "overexposed",
    "cut off by the edge", "turned too far", "partly covered"};

struct Quality {
  double overall;  // from 0 to 1
  Flaw worst_flaw;
};

inline constexpr int kDefaultMinFace = 24;

// Which of a photo's faces to look for. The search for smaller ones is spared.
struct Wanted {
  double least_share = 0;          // of the subject's size
  int min_face = kDefaultMinFace;  // pixels, of a box's longer side
};

struct FoundFace {
  Box box;
  Anchors anchors;
  Quality quality;
  Face feature;
};

struct EmbeddedFace {
  Box box;
  Quality quality;
  Vector embedding;
};

inline Error no_face_found(std::string_view photo = "photo") {
  return Error(Fault::no_face, "no face found in the {}", photo)
      .with_hint("Use a photo in which a face looks at the camera and is at least 60 pixels wide.");
}

inline Error unusable_model_file(const std::filesystem::path& path, std::string_view reason,
                                 std::string_view remedy) {
  return Error(Fault::missing_model, "cannot use model file \"{}\": {}", path.string(), reason)
      .with_hint("{}", remedy);
}

}  // namespace fg
