#pragma once

// The names of the methods that the code knows of. Any other is a manifest's.

#include <string_view>

namespace fg {

// The recipes.
inline constexpr std::string_view kColour = "colour";
inline constexpr std::string_view kTexture = "texture";
inline constexpr std::string_view kGrid = "grid";

// The papers' models, which have no manifest.
inline constexpr std::string_view kGaussian = "gaussian";
inline constexpr std::string_view kMesh = "mesh";

inline constexpr std::string_view kResnet = "resnet";

// That of the shipped weights, which the statistics of strangers were taken on.
inline constexpr std::string_view kMbfPrefix = "mbf-b6899b41";

}  // namespace fg
