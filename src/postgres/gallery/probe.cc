// What a gallery makes of a photo, and which features it takes.

#include "postgres/gallery/probe.h"

#include "gaussian/text.h"
#include "postgres/gallery/catalogue.h"
#include "postgres/photos/worker.h"
#include "postgres/rows.h"
#include "postgres/types.h"

extern "C" {
#include <commands/trigger.h>
#include <executor/spi.h>
#include <utils/fmgrprotos.h>
#include <utils/rel.h>
}

namespace fg::pg {
namespace {

// A face this wide beside the largest could as well be the subject.
constexpr double kRivalShare = 0.7;

bool is_recipe(std::string_view method) { return std::ranges::count(kRecipeNames, method) > 0; }

template <class Found>
const Found& only_clear_face(const std::vector<Found>& faces, double min_quality) {
  if (faces.empty()) throw no_face_found();
  if (faces.size() > 1) {
    throw Error(Fault::several_faces, "the photo shows {} faces of comparable size", faces.size())
        .with_hint("Crop it to one person.");
  }
  const Quality& quality = faces[0].quality;
  if (quality.overall < min_quality) {
    throw Error(Fault::poor_quality, "the photo is too poor: the face is {}",
                kFlawNames.at(static_cast<size_t>(quality.worst_flaw)))
        .with_hint("Its quality is {:.2f}, and the gallery's min_quality is {:g}.", quality.overall,
                   min_quality);
  }
  return faces[0];
}

// Without colour, strangers are nearer to each other than a person's colour photos are.
void require_colour(const Face& face) {
  for (int i = 0; i < kLandmarks; ++i) {
    const auto [least, most] = std::ranges::minmax(face.landmark(i).mean);
    if (most - least > 3) return;
  }
  throw Error(Fault::poor_quality, "the photo is grey, and the gallery's method is \"colour\"")
      .with_hint("Use a colour photo, or a gallery of another method.");
}

std::string probe_text(PhotoArgument photo, std::string_view method) {
  if (is_recipe(method))
    return to_text(ask(kRecipes, job::Extract{recipe_named(method)}, photo.bytes()));
  return to_text(ask_model(method, job::Embed(), photo.bytes()));
}

// Loads the model, so that a gallery is never made for one that does not work.
Datum origin(Call self, std::string_view method) {
  const Vector zeros = ask_model(method, job::Origin(), {});
  return row(self, zeros.model, static_cast<int32>(zeros.numbers.size()));
}

Datum digest(PhotoArgument photo) {
  return call(DirectFunctionCall1Coll, sha256_bytea, InvalidOid, photo.within_limit());
}

// A column's type modifier fixes a recipe, but not a vector's model.
HeapTuple check_row(Call self) {
  if (!CALLED_AS_TRIGGER(self.info)) throw Error(Fault::argument, "not called as a trigger");
  const auto* event = reinterpret_cast<TriggerData*>(self.info->context);
  if (!TRIGGER_FIRED_FOR_ROW(event->tg_event) || event->tg_trigger->tgnargs == 0) {
    throw Error(Fault::argument, "a gallery's trigger must be made by face_create_gallery");
  }
  HeapTuple row =
      TRIGGER_FIRED_BY_UPDATE(event->tg_event) ? event->tg_newtuple : event->tg_trigtuple;
  const Trigger& trigger = *event->tg_trigger;
  const std::string_view method = trigger.tgargs[0];
  const std::string_view prefix = trigger.tgnargs > 2 ? trigger.tgargs[2] : method;
  TupleDesc columns = RelationGetDescr(event->tg_relation);
  const int column = call(SPI_fnumber, columns, "feature");
  if (column <= 0 || call(SPI_gettypeid, columns, column) != own_type(self, "facevector"))
    return row;

  bool is_null = false;
  const Datum feature = call(SPI_getbinval, row, columns, column, &is_null);
  if (is_null) return row;
  if (const VectorView vector = Sql<VectorView>::from(feature); vector.model != prefix) {
    throw Error(Fault::mismatch, R"(gallery "{}" takes "{}" vectors, not {})",
                RelationGetRelationName(event->tg_relation), prefix,
                described(vector.model, vector.size()))
        .with_hint("Use face_enroll, or face_embed with model => '{}'.", method);
  }
  return row;
}

}  // namespace

std::string portrait_text(PhotoArgument photo, std::string_view method, double min_quality) {
  if (!is_recipe(method)) {
    const auto faces = ask_model(method, job::EmbedAll{{kRivalShare}}, photo.bytes());
    return to_text(only_clear_face(faces, min_quality).embedding);
  }
  const auto faces = ask(kRecipes, job::Detect{recipe_named(method), kRivalShare}, photo.bytes());
  const Face& face = only_clear_face(faces, min_quality).feature;
  if (face.recipe() == Recipe::colour) require_colour(face);
  return to_text(face);
}

}  // namespace fg::pg

FG_FUNCTION(face_gallery_probe, probe_text);
FG_FUNCTION(face_gallery_portrait, portrait_text);
FG_FUNCTION(face_gallery_origin, origin);
FG_FUNCTION(face_gallery_digest, digest);
FG_FUNCTION(face_gallery_trigger, check_row);
