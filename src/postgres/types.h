#pragma once

// How the extension's types are stored.

#include "gaussian/error.h"
#include "gaussian/face.h"
#include "gaussian/face_distance.h"
#include "postgres/arrays.h"

namespace fg::pg {

inline void require_format(std::string_view type, unsigned found, unsigned known) {
  if (found == known) return;
  throw Error(Fault::binary, "stored {} has unknown format {}", type, found)
      .with_hint("It was written by a later release of face_gaussian. Install that release.");
}

template <>
struct Sql<Gaussian> {
  static constexpr uint8_t kFormat = 1;
  struct Stored {
    int32 header;
    uint32 format;
    Gaussian gaussian;
  };

  static const Gaussian& from(Datum datum) {
    const auto* stored = reinterpret_cast<const Stored*>(detoasted(datum));
    require_format("gaussian3", stored->format, kFormat);
    return stored->gaussian;
  }
  static Datum to(const Gaussian& gaussian) {
    auto* stored = allocate_varlena<Stored>();
    stored->format = kFormat;
    stored->gaussian = gaussian;
    return PointerGetDatum(stored);
  }
};

template <>
struct Sql<Face> {
  static const Face& from(Datum datum) {
    const auto* face = reinterpret_cast<const Face*>(VARDATA(detoasted(datum)));
    require_format("facefeature", face->format(), Face::kFormat);
    return *face;
  }
  static Datum to(const Face& face) {
    return to_datum(std::span(reinterpret_cast<const uint8_t*>(&face), sizeof(Face)));
  }
};

template <>
struct Sql<Recipe> : ByName<recipe_named> {
  static Datum to(Recipe recipe) { return to_datum(name_of(recipe)); }
};
template <>
struct Sql<Measure> : ByName<measure_named> {};
template <>
struct Sql<Combine> : ByName<combine_named> {};

}  // namespace fg::pg
