// The type facevector: input, output, casts and distances. Its type modifier is a length.

#include "postgres/support/wire.h"
#include "postgres/types/operators.h"
#include "postgres/types/ordering.h"
#include "subspace/vector.h"

extern "C" {
#include <utils/fmgrprotos.h>
}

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

template <class Number>
std::vector<float> floats_in(Datum array) {
  const auto numbers = Sql<std::span<const Number>>::from(array);
  return {numbers.begin(), numbers.end()};
}

std::vector<float> numerics_in(Datum array) {
  const std::span<const Datum> elements = array_elements(array);
  std::vector<float> numbers(elements.size());
  call([&] {
    std::ranges::transform(elements, numbers.begin(), [](Datum element) {
      return DatumGetFloat8(DirectFunctionCall1(numeric_float8, element));
    });
  });
  return numbers;
}

// Unlike a cast to real[], it lets a tiny number become 0.
Datum from_numbers(Datum datum, int32 modifier) {
  ArrayType* whole = array_without_nulls(datum);
  const Datum array = PointerGetDatum(whole);
  switch (ARR_ELEMTYPE(whole)) {
    case INT2OID: return from_array(floats_in<int16>(array), modifier);
    case INT4OID: return from_array(floats_in<int32>(array), modifier);
    case INT8OID: return from_array(floats_in<int64>(array), modifier);
    case FLOAT8OID: return from_array(floats_in<double>(array), modifier);
    case NUMERICOID: return from_array(numerics_in(array), modifier);
    default: throw Error(Fault::argument, "a facevector cannot be made from this type of array");
  }
}

std::span<const float> to_array(const VectorView& vector) { return vector.numbers; }

int32 dimensions_of(const VectorView& vector) { return static_cast<int32>(vector.size()); }

std::string_view prefix_of(const VectorView& vector) { return vector.model; }

VectorView with_prefix(const VectorView& vector, std::string_view prefix) {
  const VectorView named{prefix, vector.numbers};
  require_valid(named);
  return named;
}

double named_distance(const VectorView& a, const VectorView& b, VectorMeasure measure, double p) {
  return distance(measure, a, b, p);
}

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
FG_FUNCTION(facevector_from_numbers, from_numbers);
FG_FUNCTION(facevector_dims, dimensions_of);
FG_FUNCTION(facevector_prefix, prefix_of);
FG_FUNCTION(facevector_with_prefix, with_prefix);
FG_FUNCTION(facevector_euclidean, vector_operator<VectorMeasure::euclidean>);
FG_FUNCTION(facevector_cosine, vector_operator<VectorMeasure::cosine>);
FG_FUNCTION(facevector_cityblock, vector_operator<VectorMeasure::cityblock>);
FG_FUNCTION(facevector_fuzzy, vector_operator<VectorMeasure::fuzzy>);
FG_FUNCTION(facevector_negative_inner_product,
            vector_operator<VectorMeasure::negative_inner_product>);
FG_FUNCTION(facevector_distance, named_distance);
FG_FUNCTION(fuzzy_similarity, fg::fuzzy_similarity);
FG_FUNCTION(fuzzy_dissimilarity, fg::fuzzy_dissimilarity);
FG_FUNCTION(fuzzy_membership, fg::fuzzy_membership);
FG_ORDERING(facevector, VectorView);
