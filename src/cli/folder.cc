#include "cli/folder.h"

#include <algorithm>
#include <fstream>

#include "cli/json.h"
#include "imaging/imaging.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string text, Words lower_case) {
  std::ranges::transform(text, text.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return std::ranges::contains(lower_case, text);
}

// Empty unless the name alone rules it out.
std::string reason_to_ignore(const fs::path& name, bool is_folder) {
  if (name.string().starts_with('.')) return "it is hidden";
  if (is_one_of(name, {"@eadir", "@recycle", "@recently-snapshot", "#recycle", "#snapshot",
                       "$recycle.bin", "__macosx", "lost+found", "system volume information",
                       "thumbs.db", "desktop.ini"}))
    return "it is the system's own";
  if (!is_folder &&
      is_one_of(name.extension(), {".3gp", ".aae", ".avi", ".csv", ".json", ".m4v", ".mkv", ".mov",
                                   ".mp4", ".mts", ".pdf", ".txt", ".xmp", ".zip"}))
    return "it is no photo";
  return "";
}

void add_entries(const fs::path& folder, const fs::path& below, std::vector<Entry>& entries) {
  std::error_code failure;
  for (const fs::directory_entry& found : fs::directory_iterator(folder / below, failure)) {
    const fs::path source = below / found.path().filename();
    std::error_code ignored;
    const bool is_folder = found.is_directory(ignored);
    if (const std::string reason = reason_to_ignore(source.filename(), is_folder);
        !reason.empty()) {
      entries.push_back({source, reason, true});
    } else if (!is_utf8(source)) {
      entries.push_back({source, "its name is not UTF-8"});
    } else if (is_folder && (below.empty() || !found.is_symlink())) {
      // Deeper links could lead round in a circle.
      add_entries(folder, source, entries);
    } else {
      entries.push_back({source, ""});
    }
  }
  if (failure && below.empty())
    throw BadFile(fmt::format("cannot read the folder {}: {}", folder.string(), failure.message()));
  if (failure) entries.push_back({below, failure.message()});
}

}  // namespace

bool is_utf8(const std::string& text) {
  return std::ranges::none_of(text, [](unsigned char byte) { return byte > INT8_MAX; }) ||
         Json::parse(json_text(text)) == text;
}

bool has_photo_extension(const fs::path& file) {
  return is_one_of(file.extension(),
                   {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".jxl",
                    ".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp"});
}

bool is_name_list(const fs::path& file) {
  return is_one_of(file.extension(), {".csv", ".tsv", ".txt"});
}

std::vector<Entry> list_folder(const fs::path& folder) {
  std::vector<Entry> entries;
  add_entries(folder, "", entries);
  std::ranges::sort(entries, {}, &Entry::source);
  return entries;
}

void name_by_top_folder(std::vector<Entry>& entries) {
  for (Entry& entry : entries) {
    const size_t slash = entry.source.find('/');
    entry.person = entry.source.substr(0, slash);
    if (slash == std::string::npos && entry.problem.empty())
      entry.problem = "it is in no person's folder";
  }
}

void require_folder(const std::string& folder) {
  std::error_code failure;
  if (fs::is_directory(folder, failure)) return;
  throw BadFile(fmt::format("cannot read the folder {}: {}", folder,
                            failure ? failure.message() : "it is a file"));
}

std::string read_source(const fs::path& folder, const fs::path& source) {
  const fs::path root = fs::canonical(folder);
  const fs::path below = (root / source).lexically_normal().lexically_relative(root);
  if (below.empty() || *below.begin() == "..")
    throw BadFile(fmt::format("it is not under {}", folder.string()));
  return read_photo(root / below);
}

std::string read_photo(const fs::path& path) {
  std::error_code failure;
  const uintmax_t size = fs::file_size(path, failure);
  if (failure)
    throw BadFile(failure == std::errc::not_supported ? "it is not a regular file"
                                                      : failure.message());
  if (size > kMaxPhotoBytes) throw BadFile(fmt::format("it is over {} MB", kMaxPhotoBytes >> 20));
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw BadFile(std::generic_category().message(errno));
  return bytes;
}

}  // namespace fg
