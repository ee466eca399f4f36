#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "base/error.h"
#include "postgres/support/datum.h"

extern "C" {
#include <utils/array.h>
}

namespace fg::pg {

// Throws if it holds a NULL.
ArrayType* array_without_nulls(Datum datum);

// The elements of an array of a variable-length type.
std::span<const Datum> array_elements(Datum datum);
Datum array_of(Oid type, std::span<const Datum> elements);

// An array of a fixed-length type whose elements lie in `bytes`. No `columns` means one dimension.
Datum packed_array(Oid type, std::span<const std::byte> bytes, int count, int columns);

template <class T>
inline constexpr Oid kElementType = InvalidOid;
template <>
inline constexpr Oid kElementType<float> = FLOAT4OID;
template <>
inline constexpr Oid kElementType<double> = FLOAT8OID;

// An array of any shape, read row after row.
template <class T>
struct Sql<std::span<const T>> {
  static std::span<const T> from(Datum datum) {
    ArrayType* array = array_without_nulls(datum);
    return {reinterpret_cast<const T*>(ARR_DATA_PTR(array)),
            static_cast<size_t>(call(ArrayGetNItems, ARR_NDIM(array), ARR_DIMS(array)))};
  }
  static Datum to(std::span<const T> numbers, int columns = 0) {
    return packed_array(kElementType<T>, std::as_bytes(numbers), numbers.size(), columns);
  }
};

template <class T, size_t kCount>
struct Sql<std::array<T, kCount>> {
  static std::array<T, kCount> from(Datum datum) {
    const auto elements = Sql<std::span<const T>>::from(datum);
    if (elements.size() != kCount) {
      throw Error(Fault::value, "expected an array of {} elements, not {}", kCount,
                  elements.size());
    }
    std::array<T, kCount> copy{};
    std::ranges::copy(elements, copy.begin());
    return copy;
  }
  static Datum to(const std::array<T, kCount>& elements) {
    return Sql<std::span<const T>>::to(elements);
  }
};

}  // namespace fg::pg
