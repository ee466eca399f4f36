#pragma once

// Sql<T>::from and Sql<T>::to convert between a Datum and the C++ type T.

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

#include "postgres/support/memory.h"

namespace fg::pg {

template <class T>
struct Sql;

template <class T>
Datum to_datum(const T& value) {
  return Sql<T>::to(value);
}

template <class T = varlena>
T* allocate_varlena(size_t bytes = sizeof(T)) {
  T* value = allocate<T>(bytes);
  SET_VARSIZE(value, bytes);
  return value;
}

inline varlena* varlena_of(const void* data, size_t bytes) {
  varlena* value = allocate_varlena(VARHDRSZ + bytes);
  std::copy_n(static_cast<const char*>(data), bytes, VARDATA(value));
  return value;
}

// With a 4-byte header, and so aligned as its type declares.
inline varlena* detoasted(Datum datum) {
  auto* value = reinterpret_cast<varlena*>(DatumGetPointer(datum));
  if (!VARATT_IS_EXTENDED(value)) return value;
  if (VARATT_IS_EXTERNAL(value) || VARATT_IS_COMPRESSED(value))
    return call(pg_detoast_datum, value);
  // Only its header is short, and widening that needs no guard.
  return varlena_of(VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value));
}

template <>
struct Sql<Datum> {
  static Datum from(Datum datum) { return datum; }
  static Datum to(Datum datum) { return datum; }
};

template <>
struct Sql<bool> {
  static bool from(Datum datum) { return DatumGetBool(datum); }
  static Datum to(bool value) { return BoolGetDatum(value); }
};

template <>
struct Sql<int32> {
  static int32 from(Datum datum) { return DatumGetInt32(datum); }
  static Datum to(int32 value) { return Int32GetDatum(value); }
};

// regclass too
template <>
struct Sql<Oid> {
  static Oid from(Datum datum) { return DatumGetObjectId(datum); }
  static Datum to(Oid value) { return ObjectIdGetDatum(value); }
};

template <>
struct Sql<int64> {
  static int64 from(Datum datum) { return DatumGetInt64(datum); }
  static Datum to(int64 value) { return Int64GetDatum(value); }
};

template <>
struct Sql<double> {
  static double from(Datum datum) { return DatumGetFloat8(datum); }
  static Datum to(double value) { return Float8GetDatum(value); }
};

// cstring, internal, and types of a fixed size that are passed by reference.
template <class T>
struct Sql<T*> {
  static T* from(Datum datum) { return reinterpret_cast<T*>(DatumGetPointer(datum)); }
  static Datum to(const T* pointer) { return PointerGetDatum(pointer); }
};

// With its header.
inline std::string_view whole_datum(Datum value) {
  const varlena* whole = detoasted(value);
  return {reinterpret_cast<const char*>(whole), VARSIZE(whole)};
}

inline const char* to_cstring(std::string_view text) {
  char* copy = allocate(text.size() + 1);
  text.copy(copy, text.size());
  return copy;
}

template <class View>
struct VarlenaView {
  static View from(Datum datum) {
    const varlena* value = detoasted(datum);
    return {reinterpret_cast<const View::value_type*>(VARDATA(value)), VARSIZE(value) - VARHDRSZ};
  }
  static Datum to(View view) { return PointerGetDatum(varlena_of(view.data(), view.size())); }
};

// text
template <>
struct Sql<std::string_view> : VarlenaView<std::string_view> {};

template <>
struct Sql<std::string> : Sql<std::string_view> {};

// bytea
template <>
struct Sql<std::span<const uint8_t>> : VarlenaView<std::span<const uint8_t>> {};

// An enumerator, given as text.
template <auto kNamed>
struct ByName {
  static auto from(Datum datum) { return kNamed(Sql<std::string_view>::from(datum)); }
};

}  // namespace fg::pg
