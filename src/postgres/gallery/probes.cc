#include "postgres/gallery/probes.h"

#include "imaging/geometry.h"
#include "postgres/gallery/catalogue.h"
#include "postgres/photos/worker.h"
#include "postgres/types/stored.h"

namespace fg::pg {
namespace {

// A face this large beside the subject could as well be the subject.
constexpr double kRivalShare = 0.7;

void require_photos(const Settings& settings) {
  if (!settings.is_external) return;
  throw Error(Fault::argument, "the gallery is for \"{}\" vectors, and takes no photos",
              settings.method)
      .with_hint("Use face_enroll_vector and face_match_vector.");
}

// The model's files may have changed since the gallery was made.
Vector of_gallery(const Settings& settings, Vector embedding) {
  if (embedding.model == settings.prefix) return embedding;
  throw Error(Fault::missing_model,
              R"(the gallery takes "{}" vectors, but its model now makes "{}")", settings.prefix,
              embedding.model)
      .with_hint("Install the model's earlier files again, or enrol the photos in a new gallery.");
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

SeenFace only_face(const std::vector<SeenFace>& faces) {
  if (faces.empty()) throw no_face_found();
  if (faces.size() == 1) return faces[0];
  throw Error(Fault::several_faces, "the photo shows {} faces of comparable size", faces.size())
      .with_hint("Crop it to one person, or give face_enroll the box of one as face.");
}

SeenFace face_at(const std::vector<SeenFace>& faces, const Box& place) {
  if (const SeenFace* face = best_at(faces, place)) return *face;
  throw Error(Fault::no_face, "no face found in that box")
      .with_hint("Give a box from face_embed_all.");
}

}  // namespace

Parameter feature_parameter(Call self, const Feature& feature) {
  if (const Face* face = std::get_if<Face>(&feature))
    return {own_type(self, "facefeature"), to_datum(*face)};
  return {own_type(self, "facevector"), to_datum(std::get<Vector>(feature))};
}

Vector vector_of(const Feature& feature) {
  const Face* face = std::get_if<Face>(&feature);
  return face != nullptr ? to_vector(*face) : std::get<Vector>(feature);
}

Feature subject_of(const Settings& settings, PhotoArgument photo) {
  require_photos(settings);
  note_extraction();
  if (settings.has_recipe())
    return ask(kRecipes, job::Extract{recipe_named(settings.method)}, photo.bytes());
  return of_gallery(settings, ask_model(settings.method, job::Embed(), photo.bytes()));
}

std::vector<SeenFace> faces_in(const Settings& settings, PhotoArgument photo,
                               const Wanted& wanted) {
  require_photos(settings);
  note_extraction();
  std::vector<SeenFace> seen;
  if (settings.has_recipe()) {
    for (const FoundFace& face :
         ask(kRecipes, job::Detect{recipe_named(settings.method), wanted.least_share},
             photo.bytes())) {
      seen.push_back({face.box, face.quality, face.feature});
    }
  } else {
    for (const EmbeddedFace& face :
         ask_model(settings.method, job::EmbedAll{wanted}, photo.bytes())) {
      seen.push_back({face.box, face.quality, of_gallery(settings, face.embedding)});
    }
  }
  return seen;
}

SeenFace portrait_of(const Settings& settings, PhotoArgument photo,
                     const std::optional<Box>& place) {
  SeenFace face = place ? face_at(faces_in(settings, photo), *place)
                        : only_face(faces_in(settings, photo, {kRivalShare}));
  if (!(face.quality.overall >= settings.min_quality)) {
    throw Error(Fault::poor_quality, "the photo is too poor: the face is {}",
                kFlawNames.at(static_cast<size_t>(face.quality.worst_flaw)))
        .with_hint("Its quality is {:.2f}, and the gallery's min_quality is {:g}.",
                   face.quality.overall, settings.min_quality);
  }
  if (settings.has_recipe() && settings.method == kColour)
    require_colour(std::get<Face>(face.feature));
  return face;
}

Vector adopted(const Settings& settings, VectorView vector) {
  if (settings.has_recipe()) {
    throw Error(Fault::mismatch, "the gallery takes \"{}\" features, not vectors", settings.method);
  }
  if (!vector.model.empty() && vector.model != settings.prefix) {
    throw Error(Fault::mismatch, "the gallery takes \"{}\" vectors, not {}", settings.prefix,
                described(vector.model, vector.size()));
  }
  if (std::ranges::all_of(vector.numbers, [](float number) { return number == 0; })) {
    throw Error(Fault::value, "a vector of zeros is no face");
  }
  return copy_of({settings.prefix, vector.numbers});
}

}  // namespace fg::pg
