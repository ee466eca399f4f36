#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/cancel.h"
#include "base/error.h"
#include "base/names.h"
#include "gaussian/face.h"

namespace fg {

using Bytes = std::span<const uint8_t>;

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

  bool operator==(const Box&) const = default;
};

// Left brow, right brow, right eye, left eye, nose tip, mouth centre and chin, with left and right
// as seen in the picture.
using Anchors = std::array<Point, 7>;

// How a face becomes a vector, which takes this name as its prefix.
enum class Embedding { gaussian, resnet, mesh };
inline constexpr std::array<std::string_view, 3> kEmbeddingNames{"gaussian", "resnet", "mesh"};

inline Embedding embedding_named(std::string_view name) {
  return named<Embedding>("model", kEmbeddingNames, name);
}
inline std::string_view name_of(Embedding model) {
  return kEmbeddingNames.at(static_cast<int>(model));
}

struct Quality {
  double overall;                // from 0 to 1
  std::string_view worst_fault;  // such as "too dark"
};

inline Error no_face_found(std::string_view photo = "photo") {
  return Error(Fault::photo, "no face found in the {}", photo)
      .with_hint("Use a photo in which a face looks at the camera and is at least 60 pixels wide.");
}

struct FoundFace {
  Box box;
  Anchors anchors;
  Quality quality;
  Face feature;
};

struct EmbeddedFace {
  Box box;
  Quality quality;
  std::vector<float> embedding;
};

// All that the imaging module offers. It is a library of its own, loaded on first use, so that a
// connection that only compares features never pays for decoders.
class Imaging {
 public:
  virtual ~Imaging() = default;

  // Does now what the first photo would otherwise wait for. Safe before a fork.
  virtual void preload() = 0;

  virtual Face extract(Bytes photo, Recipe recipe) = 0;
  virtual Face extract_at(Bytes photo, const Anchors& anchors, Recipe recipe) = 0;

  virtual std::vector<float> embed(Bytes photo, Embedding model) = 0;

  // Largest first, down to those that are `least_share` as wide as the largest.
  virtual std::vector<FoundFace> detect(Bytes photo, Recipe recipe, double least_share) = 0;
  virtual std::vector<EmbeddedFace> embed_all(Bytes photo, Embedding model, double least_share) = 0;

  // The recipe `grid`, of any picture.
  virtual Face describe_whole(Bytes photo) = 0;

  // Grey levels from 0 to 255, row after row. Without a crop, of the whole photo.
  virtual std::vector<float> pixels(Bytes photo, int width, int height,
                                    const std::optional<Box>& crop) = 0;

  // A grey PNG, stretched from black to white.
  virtual std::vector<uint8_t> picture(std::span<const float> pixels, int width) = 0;
};

// The module's one exported symbol. The caller owns the result.
extern "C" [[gnu::visibility("default")]] Imaging* face_gaussian_open_imaging(
    const std::string& model_directory, CancelHook hook);

}  // namespace fg
