// The functions that take a photo, or make one.

#include "postgres/photos/argument.h"
#include "postgres/photos/box.h"
#include "postgres/photos/worker.h"
#include "postgres/support/rows.h"
#include "postgres/types/stored.h"

extern "C" {
#include <utils/geo_decls.h>
}

namespace fg::pg {

static_assert(sizeof(fg::Point) == sizeof(::Point));
template <>
inline constexpr Oid kElementType<fg::Point> = POINTOID;

namespace {

// The answer of `compute`, unless this place in the query has just had the same photo and options.
template <class Options, class Compute>
const auto& cached(Call self, PhotoArgument photo, const Options& options, Compute compute) {
  return self.state<PhotoCache<Options, decltype(compute())>>().get(photo, options, compute);
}

template <class Job>
const auto& ask_once(Call self, std::string_view model, const Job& job, PhotoArgument photo) {
  return cached(self, photo, job, [&] { return ask(model, job, photo.bytes()); });
}

const Face& extract(Call self, PhotoArgument photo, Recipe recipe) {
  return ask_once(self, kRecipes, job::Extract{recipe}, photo);
}

const std::optional<Face>& try_extract(Call self, PhotoArgument photo, Recipe recipe) {
  return cached(self, photo, recipe, [&] {
    return unless_bad_photo([&] { return ask(kRecipes, job::Extract{recipe}, photo.bytes()); });
  });
}

const Face& extract_at(Call self, PhotoArgument photo, const Anchors& anchors, Recipe recipe) {
  return ask_once(self, kNoModel, job::ExtractAt{anchors, recipe}, photo);
}

Rows detect(Call self, PhotoArgument photo, Recipe recipe) {
  Rows rows(self);
  for (const FoundFace& face : ask(kRecipes, job::Detect{recipe, 0}, photo.bytes())) {
    rows.add(face.box, face.anchors, face.quality.overall, face.feature);
  }
  return rows;
}

const Vector& embed(Call self, PhotoArgument photo, std::string_view model) {
  return cached(self, photo, std::string(model),
                [&] { return ask_model(model, job::Embed(), photo.bytes()); });
}

const std::optional<Vector>& try_embed(Call self, PhotoArgument photo, std::string_view model) {
  return cached(self, photo, std::string(model), [&] {
    return unless_bad_photo([&] { return ask_model(model, job::Embed(), photo.bytes()); });
  });
}

const Vector& embed_picture(Call self, PhotoArgument photo, std::string_view model) {
  return cached(self, photo, std::string(model), [&] {
    if (installation().info(model).finds_faces) {
      throw Error(Fault::argument, "model \"{}\" is for faces", model)
          .with_hint("Use face_embed, or a model whose manifest has no detector.");
    }
    return ask_model(model, job::Embed(), photo.bytes());
  });
}

std::vector<EmbeddedFace> faces_in(Call self, PhotoArgument photo, std::string_view model) {
  const int32 min_face = self.optional_argument<int32>(2).value_or(kDefaultMinFace);
  if (min_face < 0) throw Error(Fault::argument, "min_face must not be negative");
  return ask_model(model, job::EmbedAll{{.min_face = min_face}}, photo.bytes());
}

Rows rows_of(Call self, const std::vector<EmbeddedFace>& faces) {
  Rows rows(self);
  for (const EmbeddedFace& face : faces) rows.add(face.box, face.quality.overall, face.embedding);
  return rows;
}

Rows embed_all(Call self, PhotoArgument photo, std::string_view model) {
  return rows_of(self, faces_in(self, photo, model));
}

Rows try_embed_all(Call self, PhotoArgument photo, std::string_view model) {
  const auto faces = unless_bad_photo([&] { return faces_in(self, photo, model); });
  return rows_of(self, faces.value_or(std::vector<EmbeddedFace>()));
}

double liveness(Call self, PhotoArgument photo) {
  return ask_once(self, kLiveness, job::Liveness(), photo);
}

const Face& describe_whole(Call self, PhotoArgument photo) {
  return ask_once(self, kNoModel, job::DescribeWhole(), photo);
}

// Not STRICT, since a NULL crop means the whole photo.
std::optional<VectorView> pixels(Call self, std::optional<PhotoArgument> photo,
                                 std::optional<int32> width, std::optional<int32> height,
                                 const std::optional<Box>& crop) {
  if (!photo || !width || !height) return std::nullopt;
  return ask_once(self, kNoModel, job::Pixels{*width, *height, crop}, *photo);
}

Datum crop(PhotoArgument photo, const Box& box, int32 size) {
  return to_datum<Bytes>(ask(kNoModel, job::Crop{box, size}, photo.bytes()));
}

Datum picture(VectorView vector, int32 width) {
  const Bytes floats(reinterpret_cast<const uint8_t*>(vector.numbers.data()),
                     vector.bytes().size());
  return to_datum<Bytes>(ask(kNoModel, job::Picture{width}, floats));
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
FG_FUNCTION(face_try_embed_all, try_embed_all);
FG_FUNCTION(image_embed, embed_picture);
FG_FUNCTION(face_liveness, liveness);
FG_FUNCTION(image_feature, describe_whole);
FG_FUNCTION(face_pixels, pixels);
FG_FUNCTION(face_crop, crop);
FG_FUNCTION(face_picture, picture);
