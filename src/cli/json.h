#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace fg {

using Json = nlohmann::ordered_json;

// A file's name may hold bytes that JSON cannot.
inline std::string json_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace);
}

inline void print_json(const Json& value) { fmt::print("{}\n", json_text(value)); }

}  // namespace fg
