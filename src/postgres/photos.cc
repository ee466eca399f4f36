// The functions that take a photo, or make one.

#include <tuple>

#include "postgres/imaging_module.h"
#include "postgres/photo_argument.h"
#include "postgres/rows.h"
#include "postgres/types.h"

extern "C" {
#include <utils/geo_decls.h>
}

namespace fg::pg {

static_assert(sizeof(fg::Point) == sizeof(::Point));
template <>
inline constexpr Oid kElementType<fg::Point> = POINTOID;

template <>
struct Sql<Box> {
  static Box from(Datum datum) {
    const BOX* stored = Sql<BOX*>::from(datum);
    return {{stored->low.x, stored->low.y}, {stored->high.x, stored->high.y}};
  }
  static Datum to(const Box& box) {
    BOX* stored = allocate<BOX>();
    *stored = {.high = {box.high.x, box.high.y}, .low = {box.low.x, box.low.y}};
    return BoxPGetDatum(stored);
  }
};

template <>
struct Sql<Embedding> : ByName<embedding_named> {};

namespace {

const Face& extract(Call self, PhotoArgument photo, Recipe recipe) {
  return self.state<PhotoCache<Recipe, Face>>().get(
      photo, recipe, [&] { return imaging().extract(photo.bytes(), recipe); });
}

const std::optional<Face>& try_extract(Call self, PhotoArgument photo, Recipe recipe) {
  return self.state<PhotoCache<Recipe, std::optional<Face>>>().get(photo, recipe, [&] {
    return unless_bad_photo([&] { return imaging().extract(photo.bytes(), recipe); });
  });
}

const Face& extract_at(Call self, PhotoArgument photo, const Anchors& anchors, Recipe recipe) {
  using Options = std::pair<std::array<char, sizeof(Anchors)>, Recipe>;
  return self.state<PhotoCache<Options, Face>>().get(
      photo, {std::bit_cast<Options::first_type>(anchors), recipe},
      [&] { return imaging().extract_at(photo.bytes(), anchors, recipe); });
}

Rows detect(Call self, PhotoArgument photo, Recipe recipe) {
  Rows rows(self);
  for (const FoundFace& face : imaging().detect(photo.bytes(), recipe, 0)) {
    rows.add(face.box, face.anchors, face.quality.overall, face.feature);
  }
  return rows;
}

Vector embedded(PhotoArgument photo, Embedding model) {
  return {std::string(name_of(model)), imaging().embed(photo.bytes(), model)};
}

const Vector& embed(Call self, PhotoArgument photo, Embedding model) {
  return self.state<PhotoCache<Embedding, Vector>>().get(photo, model,
                                                         [&] { return embedded(photo, model); });
}

const std::optional<Vector>& try_embed(Call self, PhotoArgument photo, Embedding model) {
  return self.state<PhotoCache<Embedding, std::optional<Vector>>>().get(
      photo, model, [&] { return unless_bad_photo([&] { return embedded(photo, model); }); });
}

Rows embed_all(Call self, PhotoArgument photo, Embedding model) {
  Rows rows(self);
  for (const EmbeddedFace& face : imaging().embed_all(photo.bytes(), model, 0)) {
    rows.add(face.box, face.quality.overall, VectorView{name_of(model), face.embedding});
  }
  return rows;
}

const Face& describe_whole(Call self, PhotoArgument photo) {
  return self.state<PhotoCache<Recipe, Face>>().get(
      photo, Recipe::grid, [&] { return imaging().describe_whole(photo.bytes()); });
}

// Not STRICT, since a NULL crop means the whole photo.
std::optional<VectorView> pixels(Call self, std::optional<PhotoArgument> photo,
                                 std::optional<int32> width, std::optional<int32> height,
                                 const std::optional<Box>& crop) {
  if (!photo || !width || !height) return std::nullopt;
  using Options = std::tuple<int32, int32, std::optional<Box>>;
  const auto& numbers = self.state<PhotoCache<Options, std::vector<float>>>().get(
      *photo, {*width, *height, crop},
      [&] { return imaging().pixels(photo->bytes(), *width, *height, crop); });
  return VectorView{.model = {}, .numbers = numbers};
}

Datum picture(VectorView vector, int32 width) {
  return to_datum<Bytes>(imaging().picture(vector.numbers, width));
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_extract, extract);
FG_FUNCTION(face_try_extract, try_extract);
FG_FUNCTION(face_extract_at, extract_at);
FG_FUNCTION(face_detect, detect);
FG_FUNCTION(face_embed, embed);
FG_FUNCTION(face_try_embed, try_embed);
FG_FUNCTION(face_embed_all, embed_all);
FG_FUNCTION(image_feature, describe_whole);
FG_FUNCTION(face_pixels, pixels);
FG_FUNCTION(face_picture, picture);
