// pg_face enroll. Each photo is its own transaction, and the server adds none twice. So running it
// again after an interruption carries on.

#include <set>

#include "base/methods.h"
#include "cli/gallery.h"
#include "cli/jobs.h"
#include "cli/json.h"
#include "cli/layout.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

class Enrolment {
 public:
  explicit Enrolment(const Options& options) : options_(options) {
    const fs::path source = options.folder;
    const bool is_folder = !fs::is_regular_file(source);
    folder_ = is_folder ? source : source.parent_path();
    if (is_folder) {
      entries_ = list_folder(source);
      name_by_layout(
          entries_, options.person.empty() ? options.naming : Naming::file,
          [this](const std::string& a, const std::string& b) { return are_one_person(a, b); });
    } else if (is_name_list(source)) {
      entries_ = read_name_list(source, options.name_column);
    } else {
      entries_ = {{source.filename(), "", false, source.stem()}};
    }
    for (Entry& entry : entries_) {
      if (!options.person.empty()) entry.person = options.person;
    }
    ids_.resize(entries_.size());
  }

  void run() {
    const Gallery gallery = Gallery::open(database(), options_.gallery, options_.method);
    last_old_id_ =
        std::stoll(database().value("SELECT coalesce(max(id), 0) FROM " + gallery.table));
    in_parallel(options_, database(), entries_.size(), [&](Database& own, size_t i) {
      Entry& entry = entries_[i];
      if (!entry.problem.empty()) return;
      entry.problem = problem_with_file([&] {
        ids_[i] = std::stoll(own.value(
            "SELECT face_enroll($1::regclass, $2::text, $3::bytea, $4::text)",
            {gallery.oid, entry.person, read_photo(folder_ / entry.source), entry.source}));
      });
    });
  }

  Exit show_names() const {
    Json photos = Json::array();
    std::set<std::string> people;
    for (const Entry& entry : entries_) {
      if (!entry.problem.empty()) continue;
      people.insert(entry.person);
      photos.push_back({{"file", entry.source}, {"person", entry.person}});
      if (!options_.json) fmt::print("{}: {}\n", entry.source, entry.person);
    }
    const Json skipped = list_skipped();
    if (options_.json) {
      print_json({{"photos", photos}, {"skipped", skipped}});
    } else {
      fmt::print("{} photos of {} people would be tried, {} skipped\n", photos.size(),
                 people.size(), skipped.size());
    }
    return exit_with(photos.size());
  }

  Exit sum_up() const {
    const Json skipped = list_skipped();
    std::set<int64_t> added(ids_.begin(), ids_.end());
    added.erase(added.begin(), added.upper_bound(last_old_id_));
    const size_t usable = entries_.size() - skipped.size();
    if (options_.json) {
      print_json({{"enrolled", added.size()},
                  {"already_enrolled", usable - added.size()},
                  {"skipped", skipped}});
    } else {
      fmt::print("{} enrolled, {} already there, {} skipped\n", added.size(), usable - added.size(),
                 skipped.size());
    }
    return exit_with(usable);
  }

 private:
  Database& database() { return database_ ? *database_ : database_.emplace(options_.connection); }

  // The papers' methods tell too few people's photos together to say that two are not.
  std::optional<bool> are_one_person(const std::string& a, const std::string& b) {
    const std::string model = database().default_model();
    std::optional<bool> answer;
    problem_with_file([&] {
      answer = database().value(
                   "SELECT face_group(face_embed(image, $3::text)) OVER () IS NOT NULL "
                   "FROM unnest(ARRAY[$1::bytea, $2::bytea]) AS image",
                   {read_photo(folder_ / a), read_photo(folder_ / b), model}) == "t";
    });
    return model == kGaussian && answer == false ? std::nullopt : answer;
  }

  Json list_skipped() const {
    Json skipped = Json::array();
    for (const Entry& entry : entries_) {
      if (entry.problem.empty()) continue;
      skipped.push_back({{"file", entry.source}, {"reason", entry.problem}});
      if (!options_.json) fmt::print("skipped {}: {}\n", entry.source, entry.problem);
    }
    return skipped;
  }

  Exit exit_with(size_t usable) const {
    if (usable > 0) return Exit::success;
    fmt::print(stderr, "pg_face: there is no usable photo in {}\n", options_.folder);
    return Exit::bad_file;
  }

  const Options& options_;
  std::optional<Database> database_;
  fs::path folder_;
  std::vector<Entry> entries_;
  std::vector<int64_t> ids_;
  int64_t last_old_id_ = 0;
};

}  // namespace

Exit enroll(const Options& options) {
  Enrolment enrolment(options);
  if (options.is_dry_run) return enrolment.show_names();
  enrolment.run();
  return enrolment.sum_up();
}

}  // namespace fg
