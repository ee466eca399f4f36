#pragma once

// What a worker can be asked to do with a photo's bytes.

#include <optional>
#include <variant>

#include "imaging/imaging.h"

namespace fg::job {

// With kRecipes loaded.

struct Extract {
  using Answer = Face;
  Recipe recipe;
  bool operator==(const Extract&) const = default;
};

struct Detect {
  using Answer = std::vector<FoundFace>;
  Recipe recipe;
  double least_share;
};

// With a model loaded.

struct Embed {
  using Answer = Vector;
};

struct EmbedAll {
  using Answer = std::vector<EmbeddedFace>;
  Wanted wanted;
};

// It takes no photo, and tells the model's prefix and length.
struct Origin {
  using Answer = Vector;
};

// With kLiveness loaded.

struct Liveness {
  using Answer = double;
  std::optional<Box> face;  // where the subject must be
  bool operator==(const Liveness&) const = default;
};

// With kNoModel.

struct ExtractAt {
  using Answer = Face;
  Anchors anchors;
  Recipe recipe;
  bool operator==(const ExtractAt&) const = default;
};

struct DescribeWhole {
  using Answer = Face;
  bool operator==(const DescribeWhole&) const = default;
};

struct Pixels {
  using Answer = Vector;
  int width, height;
  std::optional<Box> crop;
  bool operator==(const Pixels&) const = default;
};

struct Crop {
  using Answer = File;
  Box box;
  int size;
};

// Its bytes are floats, and not a photo.
struct Picture {
  using Answer = File;
  int width;
};

using Any = std::variant<Extract, Detect, Embed, EmbedAll, Origin, Liveness, ExtractAt,
                         DescribeWhole, Pixels, Crop, Picture>;

}  // namespace fg::job
