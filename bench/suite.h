#pragma once

#include <filesystem>

namespace fg {

// Each benchmark program defines this, and main.cc calls it with FACE_DATA's folder. It throws if
// an answer is wrong; a missed target is only reported.
void run_suite(const std::filesystem::path& data);

}  // namespace fg
