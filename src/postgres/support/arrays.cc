#include "postgres/support/arrays.h"

extern "C" {
#include <utils/lsyscache.h>
}

namespace fg::pg {
namespace {

struct Layout {
  int16 length = 0;
  bool by_value = false;
  char alignment = 0;

  explicit Layout(Oid type) { call(get_typlenbyvalalign, type, &length, &by_value, &alignment); }
};

}  // namespace

ArrayType* array_without_nulls(Datum datum) {
  auto* array = reinterpret_cast<ArrayType*>(detoasted(datum));
  if (ARR_HASNULL(array) && array_contains_nulls(array)) {
    throw Error(Fault::value, "the array must not contain NULL");
  }
  return array;
}

std::span<const Datum> array_elements(Datum datum) {
  ArrayType* array = array_without_nulls(datum);
  const Layout layout(ARR_ELEMTYPE(array));
  Datum* elements = nullptr;
  int count = 0;
  call(deconstruct_array, array, ARR_ELEMTYPE(array), layout.length, layout.by_value,
       layout.alignment, &elements, nullptr, &count);
  return {elements, static_cast<size_t>(count)};
}

Datum array_of(Oid type, std::span<const Datum> elements) {
  const Layout layout(type);
  return PointerGetDatum(call(construct_array, const_cast<Datum*>(elements.data()), elements.size(),
                              type, layout.length, layout.by_value, layout.alignment));
}

Datum packed_array(Oid type, std::span<const std::byte> bytes, int count, int columns) {
  if (count == 0) return PointerGetDatum(call(construct_empty_array, type));
  const int dimensions = columns == 0 ? 1 : 2;
  auto* array = allocate_varlena<ArrayType>(ARR_OVERHEAD_NONULLS(dimensions) + bytes.size());
  array->ndim = dimensions;
  array->elemtype = type;
  ARR_DIMS(array)[0] = columns == 0 ? count : count / columns;
  if (columns != 0) ARR_DIMS(array)[1] = columns;
  std::fill_n(ARR_LBOUND(array), dimensions, 1);
  std::memcpy(ARR_DATA_PTR(array), bytes.data(), bytes.size());
  return PointerGetDatum(array);
}

}  // namespace fg::pg
