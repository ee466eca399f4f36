#pragma once

// What a gallery makes of a photo, or of a vector.

#include <variant>

#include "postgres/gallery/query.h"
#include "postgres/gallery/settings.h"
#include "postgres/photos/argument.h"

namespace fg::pg {

using Feature = std::variant<Face, Vector>;

Parameter feature_parameter(Call self, const Feature& feature);
Vector vector_of(const Feature& feature);

struct SeenFace {
  Box box;
  Quality quality;
  Feature feature;
};

Feature subject_of(const Settings& settings, PhotoArgument photo);

// Largest first.
std::vector<SeenFace> faces_in(const Settings& settings, PhotoArgument photo,
                               const Wanted& wanted = {});

// The face at `place`, or else the only one that could be the subject. Throws if it is poor.
SeenFace portrait_of(const Settings& settings, PhotoArgument photo,
                     const std::optional<Box>& place = std::nullopt);

// One with no prefix takes the gallery's.
Vector adopted(const Settings& settings, VectorView vector);

}  // namespace fg::pg
