#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace fg {

// The folder that FACE_DATA names. Without one, whatever needs it is skipped.
inline std::optional<std::filesystem::path> face_data() {
  const char* folder = std::getenv("FACE_DATA");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return folder;
}

}  // namespace fg
