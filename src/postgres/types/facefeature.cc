// The type facefeature: input, output, casts and parts. Its type modifier is a recipe's number.

#include "gaussian/forms.h"
#include "postgres/support/wire.h"
#include "postgres/types/ordering.h"
#include "postgres/types/stored.h"

extern "C" {
#include <utils/lsyscache.h>
}

namespace fg::pg {
namespace {

using Numbers = std::array<float, kFaceNumbers>;

int32 modifier_input(Datum modifiers) {
  const auto names = array_elements(modifiers);
  if (names.size() != 1) throw Error(Fault::argument, "facefeature takes one modifier, a recipe");
  return static_cast<int32>(recipe_named(DatumGetCString(names[0])));
}

const char* modifier_output(int32 modifier) {
  return to_cstring(fmt::format("({})", name_of(recipe_numbered(modifier))));
}

Face conforming(const Face& face, int32 modifier) {
  if (modifier < 0 || face.recipe() == recipe_numbered(modifier)) return face;
  const std::string_view wanted = name_of(recipe_numbered(modifier));
  throw Error(Fault::mismatch, R"(expected a "{}" feature, not a "{}" feature)", wanted,
              name_of(face.recipe()))
      .with_hint("Extract it with recipe => '{}'.", wanted);
}

Face input(const char* text, Datum /*type*/, int32 modifier) {
  return conforming(parse_face(text), modifier);
}

const char* output(const Face& face) { return to_cstring(to_text(face)); }

Face receive(StringInfo message, Datum /*type*/, int32 modifier) {
  return conforming(receive_with<read_face>(message), modifier);
}

Face from_array(const Numbers& numbers, int32 modifier) {
  return {modifier < 0 ? Recipe::colour : recipe_numbered(modifier), numbers};
}

Numbers to_array(const Face& face) { return face.numbers(); }

Face from_gaussians(Datum array, Recipe recipe) {
  const auto elements = array_elements(array);
  if (elements.size() != kLandmarks) {
    throw Error(Fault::value, "a face has 25 Gaussians, not {}", elements.size());
  }
  Landmarks landmarks{};
  std::ranges::transform(elements, landmarks.begin(), Sql<Gaussian>::from);
  return {recipe, landmarks};
}

Datum to_gaussians(Call self, const Face& face) {
  std::array<Datum, kLandmarks> elements{};
  for (int i = 0; i < kLandmarks; ++i) elements[i] = to_datum(face.landmark(i));
  const Oid array_type = call(get_func_rettype, self.info->flinfo->fn_oid);
  return array_of(call(get_element_type, array_type), elements);
}

Recipe recipe_of(const Face& face) { return face.recipe(); }

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(facefeature_in, input);
FG_FUNCTION(facefeature_out, output);
FG_FUNCTION(facefeature_recv, receive);
FG_FUNCTION(facefeature_send, send_value<Face>);
FG_FUNCTION(facefeature_typmod_in, modifier_input);
FG_FUNCTION(facefeature_typmod_out, modifier_output);
FG_FUNCTION(facefeature_conform, conforming);
FG_FUNCTION(facefeature_from_array, from_array);
FG_FUNCTION(facefeature_to_array, to_array);
FG_ORDERING(facefeature, Face);

FG_FUNCTION(face_from_gaussians, from_gaussians);
FG_FUNCTION(face_gaussians, to_gaussians);
FG_FUNCTION(face_recipe, recipe_of);
