#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace fg {

class BadFile : public std::runtime_error {
  using runtime_error::runtime_error;
};

// Anything under a folder that is laid out as PERSON/IMAGE.
struct Entry {
  std::string person;
  std::string name;     // below the person's folder
  std::string source;   // below the whole folder
  std::string problem;  // why it is no candidate for a photo, if it is none
};

// In order. It is left to the server to say what is a photo.
std::vector<Entry> list_folder(const std::filesystem::path& folder);

// Throws BadFile.
std::string read_photo(const std::filesystem::path& path);

}  // namespace fg
