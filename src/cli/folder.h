#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace fg {

class BadFile : public std::runtime_error {
  using runtime_error::runtime_error;
};

// Anything under a folder.
struct Entry {
  std::string source;       // its path below the folder
  std::string problem;      // why it is no candidate for a photo, if it is none
  bool is_ignored = false;  // by its name, as a hidden file is
  std::string person{};
};

// In order, with no people. Beyond the commonest names, it is left to the server to say what is a
// photo.
std::vector<Entry> list_folder(const std::filesystem::path& folder);

// Names each by the first folder of its source.
void name_by_top_folder(std::vector<Entry>& entries);

bool has_photo_extension(const std::filesystem::path& file);
bool is_name_list(const std::filesystem::path& file);
bool is_utf8(const std::string& text);

// These throw BadFile.
void require_folder(const std::string& folder);
std::string read_photo(const std::filesystem::path& path);

// A source comes from the database, so it is not followed out of the folder.
std::string read_source(const std::filesystem::path& folder, const std::filesystem::path& source);

}  // namespace fg
