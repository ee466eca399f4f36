#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fg {

// A network's input is (pixel − mean) / scale, for each channel in the network's own order.
struct PixelFormat {
  bool is_bgr = false;
  std::array<double, 3> mean{0, 0, 0};
  std::array<double, 3> scale{1, 1, 1};
};

// XXH64 in hexadecimal, by a file's name.
using Checksums = std::map<std::string, std::string>;

enum class Detector { none, yunet, dlib };

// A model, as its NAME.json describes it. docs/models.md has the keys.
struct Manifest {
  Detector detector = Detector::none;
  std::string network;
  std::vector<std::string> outputs;  // one name, or none for the first
  int size = 0;
  PixelFormat pixels;
  bool mirror = false;
  bool unit_length = true;

  // These do not change a vector.
  std::optional<int> dimensions;
  std::optional<std::string> licence;
  int preference = 0;
  Checksums checksums;
};

// Its errors name the file, and the key.
Manifest read_manifest(const std::filesystem::path& path);

}  // namespace fg
