#pragma once

// A model keeps its labels in UTF-8, so that it can move to a database with another encoding.

#include <string_view>

#include "postgres/support/guard.h"

extern "C" {
#include <mb/pg_wchar.h>
}

namespace fg::pg {

template <auto kConvert>
std::string_view recoded(std::string_view text) {
  const char* result = call(kConvert, text.data(), static_cast<int>(text.size()), PG_UTF8);
  return result == text.data() ? text : result;
}

inline std::string_view label_to_model(std::string_view text) {
  return recoded<pg_server_to_any>(text);
}

// This also checks it, since a model can be forged.
inline std::string_view label_from_model(std::string_view text) {
  return recoded<pg_any_to_server>(text);
}

}  // namespace fg::pg
