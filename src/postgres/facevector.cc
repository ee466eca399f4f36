// The type facevector: input, output and casts. Its type modifier is a length.

#include "postgres/ordering.h"
#include "postgres/types.h"
#include "postgres/wire.h"
#include "subspace/vector_wire.h"

namespace fg::pg {
namespace {

int32 modifier_input(Datum modifiers) {
  int count = 0;
  const int32* lengths = call(ArrayGetIntegerTypmods, array_without_nulls(modifiers), &count);
  if (count != 1) throw Error(Fault::argument, "facevector takes one modifier, a length");
  require_dimensions(std::max(lengths[0], 0));
  return lengths[0];
}

const char* modifier_output(int32 modifier) { return to_cstring(fmt::format("({})", modifier)); }

Datum conforming(const VectorView& vector, int32 modifier) {
  if (modifier >= 0 && modifier != std::ssize(vector.numbers)) {
    throw Error(Fault::mismatch, "expected {} dimensions, not {}", modifier, vector.size());
  }
  return to_datum(vector);
}

Datum input(const char* text, Datum /*type*/, int32 modifier) {
  return conforming(parse_vector(text), modifier);
}

const char* output(const VectorView& vector) { return to_cstring(to_text(vector)); }

Datum receive(StringInfo message, Datum /*type*/, int32 modifier) {
  return conforming(receive_with<read_vector>(message), modifier);
}

Datum from_array(std::span<const float> numbers, int32 modifier) {
  require_valid({"", numbers});
  return conforming({"", numbers}, modifier);
}

std::span<const float> to_array(const VectorView& vector) { return vector.numbers; }

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(facevector_in, input);
FG_FUNCTION(facevector_out, output);
FG_FUNCTION(facevector_recv, receive);
FG_FUNCTION(facevector_send, send_value<VectorView>);
FG_FUNCTION(facevector_typmod_in, modifier_input);
FG_FUNCTION(facevector_typmod_out, modifier_output);
FG_FUNCTION(facevector_conform, conforming);
FG_FUNCTION(facevector_from_array, from_array);
FG_FUNCTION(facevector_to_array, to_array);
FG_FUNCTION(facevector_from_feature, to_vector);
FG_ORDERING(facevector, VectorView);
