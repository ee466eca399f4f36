#include "cli/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace fg {
namespace {

namespace fs = std::filesystem;

std::string name_of(const fs::path& source, Naming naming) {
  return naming == Naming::file     ? source.stem()
         : naming == Naming::folder ? source.parent_path().filename()
                                    : *source.begin();
}

size_t depth_of(const fs::path& source) { return std::distance(source.begin(), source.end()); }

// Unlike IMG_0042 or front.
bool could_be_name(const std::string& text) {
  return std::ranges::none_of(text, [](unsigned char letter) { return std::isdigit(letter); }) &&
         std::islower(static_cast<unsigned char>(text[0])) == 0;
}

// Two photos that one naming gives to one person, and a finer one to two.
using Dispute = std::pair<fs::path, fs::path>;

// One for each of the coarser naming's people. There are none if the finer names recur, as `front`
// does.
std::vector<Dispute> disputes(const std::vector<fs::path>& photos, Naming coarser, Naming finer) {
  std::map<std::string, std::map<std::string, fs::path>> people;
  std::map<std::string, std::set<std::string>> owners;
  for (const fs::path& photo : photos) {
    const std::string person = name_of(photo, coarser);
    const std::string name = name_of(photo, finer);
    if (name.contains(person) || (finer == Naming::file && !could_be_name(name))) continue;
    people[person].emplace(name, photo);
    owners[name].insert(person);
  }
  std::vector<Dispute> found;
  for (auto& [person, names] : people) {
    std::erase_if(names, [&](const auto& name) { return owners[name.first].size() > 1; });
    if (names.size() > 1)
      found.emplace_back(names.begin()->second, std::next(names.begin())->second);
  }
  return found;
}

// The faces must all agree.
bool is_finer(const std::vector<fs::path>& photos, Naming coarser, Naming finer,
              const CompareFaces& compare) {
  constexpr size_t kMostCompared = 8;
  std::vector<Dispute> found = disputes(photos, coarser, finer);
  if (found.empty()) return false;
  found.resize(std::min(found.size(), kMostCompared));
  std::set<bool> answers;
  for (const auto& [a, b] : found) {
    if (const std::optional<bool> is_one_person = compare(a, b)) answers.insert(*is_one_person);
  }
  if (answers.size() == 1) return !*answers.begin();
  const auto& [a, b] = found[0];
  const auto option = [](Naming naming) {
    return naming == Naming::file ? "file" : naming == Naming::folder ? "folder" : "top";
  };
  throw BadFile(
      fmt::format("the layout is ambiguous: are {} and {} both of \"{}\", or of \"{}\" and "
                  "\"{}\"?\nSay which with --names {} or --names {}.",
                  a.string(), b.string(), name_of(a, coarser), name_of(a, finer), name_of(b, finer),
                  option(coarser), option(finer)));
}

Naming naming_of(const std::vector<Entry>& entries, const CompareFaces& compare) {
  std::vector<fs::path> photos;
  bool has_folders = false;
  for (const Entry& entry : entries) {
    if (!entry.problem.empty() || depth_of(entry.source) == 1) continue;
    has_folders = true;
    if (has_photo_extension(entry.source)) photos.emplace_back(entry.source);
  }
  if (!has_folders) return Naming::file;
  const Naming by_folders =
      is_finer(photos, Naming::top, Naming::folder, compare) ? Naming::folder : Naming::top;
  return is_finer(photos, by_folders, Naming::file, compare) ? Naming::file : by_folders;
}

}  // namespace

void name_by_layout(std::vector<Entry>& entries, Naming naming, const CompareFaces& compare) {
  if (naming == Naming::automatic) naming = naming_of(entries, compare);
  if (naming != Naming::file) name_by_top_folder(entries);
  for (Entry& entry : entries) entry.person = name_of(entry.source, naming);
}

}  // namespace fg
