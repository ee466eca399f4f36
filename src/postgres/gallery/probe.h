#pragma once

#include <string>

#include "postgres/photos/argument.h"

namespace fg::pg {

// The text of the feature or embedding of a photo's one clear face. Throws if it has none.
std::string portrait_text(PhotoArgument photo, std::string_view method, double min_quality);

}  // namespace fg::pg
