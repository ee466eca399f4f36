#pragma once

// How the extension's types are stored.

#include "base/error.h"
#include "gaussian/face.h"
#include "gaussian/face_distance.h"
#include "postgres/support/arrays.h"
#include "subspace/vector_distance.h"

namespace fg::pg {

[[noreturn, gnu::noinline]] inline void throw_unknown_format(std::string_view type,
                                                             unsigned found) {
  throw Error(Fault::binary, "stored {} has unknown format {}", type, found)
      .with_hint("It was written by a later release of face_gaussian. Install that release.");
}

inline void require_format(std::string_view type, unsigned found, unsigned known) {
  if (found != known) throw_unknown_format(type, found);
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
struct Sql<VectorView> {
  static constexpr uint8_t kFormat = 1;
  // The numbers follow, and then the model's name.
  struct Stored {
    int32 header;
    uint8_t format;
    uint8_t name_length;
    uint16_t dimensions;
  };

  static VectorView from(Datum datum) {
    const auto* stored = reinterpret_cast<const Stored*>(detoasted(datum));
    require_format("facevector", stored->format, kFormat);
    const auto* numbers = reinterpret_cast<const float*>(stored + 1);
    return {{reinterpret_cast<const char*>(numbers + stored->dimensions), stored->name_length},
            {numbers, stored->dimensions}};
  }
  static Datum to(const VectorView& vector) {
    auto* stored =
        allocate_varlena<Stored>(sizeof(Stored) + vector.bytes().size() + vector.model.size());
    stored->format = kFormat;
    stored->name_length = vector.model.size();
    stored->dimensions = vector.size();
    // Adding 0 turns -0 into 0, so that equal vectors have equal bytes.
    const auto copied = std::ranges::transform(vector.numbers, reinterpret_cast<float*>(stored + 1),
                                               [](float x) { return x + 0.F; });
    std::ranges::copy(vector.model, reinterpret_cast<char*>(copied.out));
    return PointerGetDatum(stored);
  }
};

template <>
struct Sql<Vector> : Sql<VectorView> {};

template <>
struct Sql<VectorMeasure> : ByName<vector_measure_named> {};
template <>
struct Sql<Recipe> : ByName<recipe_named> {
  static Datum to(Recipe recipe) { return to_datum(name_of(recipe)); }
};
template <>
struct Sql<Measure> : ByName<measure_named> {};
template <>
struct Sql<Combine> : ByName<combine_named> {};

}  // namespace fg::pg
