#include "cli/folder.h"

#include <algorithm>
#include <fstream>

#include "cli/json.h"
#include "imaging/imaging.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

bool is_utf8(const std::string& text) { return Json::parse(json_text(text)) == text; }

void add_entries(const fs::path& folder, const fs::path& below, std::vector<Entry>& entries) {
  std::error_code failure;
  for (const fs::directory_entry& found : fs::directory_iterator(folder / below, failure)) {
    const fs::path source = below / found.path().filename();
    const fs::path person = *source.begin();
    Entry entry{person, source.lexically_relative(person), source, ""};
    std::error_code ignored;
    if (source.filename().string().starts_with('.')) {
      entry.problem = "it is hidden";
    } else if (!is_utf8(source)) {
      entry.problem = "its name is not UTF-8";
    } else if (found.is_directory(ignored) && (below.empty() || !found.is_symlink())) {
      // Deeper links could lead round in a circle.
      add_entries(folder, source, entries);
      continue;
    } else if (below.empty()) {
      entry.problem = "it is in no person's folder";
    }
    entries.push_back(entry);
  }
  if (failure && below.empty())
    throw BadFile(fmt::format("cannot read the folder {}: {}", folder.string(), failure.message()));
  if (failure) entries.push_back({"", "", below, failure.message()});
}

}  // namespace

std::vector<Entry> list_folder(const fs::path& folder) {
  std::vector<Entry> entries;
  add_entries(folder, "", entries);
  std::ranges::sort(entries, {}, &Entry::source);
  return entries;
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
