// pg_face scan. Each photo is its own transaction, so running it again after an interruption
// carries on.

#include <sys/stat.h>

#include <unordered_map>

#include "cli/folder.h"
#include "cli/jobs.h"
#include "cli/json.h"
#include "cli/library.h"
#include "cli/wire.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

// It takes the path, size, time, model, image and smallest face. A photo that the library
// has, under any path, is not looked at again. One that was edited keeps the people of the faces
// that are still there: each pairs with the nearest old face that it matches.
constexpr std::string_view kAddFaces = R"(
    WITH given AS (SELECT sha256($5::bytea) AS digest),
    old AS (SELECT face.* FROM {faces} AS face JOIN {photos} AS photo ON photo.id = face.photo WHERE path = $1::text),
    own AS (SELECT id FROM (SELECT id, digest FROM {photos} WHERE path = $1 OFFSET 0) AS photo WHERE digest = (TABLE given)),
    twin AS (SELECT id, true AS is_own FROM own
             UNION ALL (SELECT id, false FROM {photos} WHERE digest = (TABLE given) AND NOT EXISTS (TABLE own) LIMIT 1)),
    seen AS (SELECT * FROM face_embed_all($5, $4::text, $6::integer) WITH ORDINALITY WHERE NOT EXISTS (TABLE twin)),
    pairs AS (
      SELECT ordinality, person, is_corrected, rank() OVER (PARTITION BY ordinality ORDER BY gap, id) AS for_new,
             rank() OVER (PARTITION BY id ORDER BY gap, ordinality) AS for_old
      FROM seen, old, LATERAL (SELECT seen.embedding <-> old.embedding) AS apart (gap) 
      WHERE (SELECT face_group(face) OVER () FROM unnest(ARRAY[seen.embedding, old.embedding]) AS face LIMIT 1) IS NOT NULL OR gap = 0),
    found AS (
      SELECT box, quality, embedding, person, coalesce(is_corrected, false)
      FROM seen LEFT JOIN pairs ON pairs.ordinality = seen.ordinality AND for_new = 1 AND for_old = 1
      UNION ALL
      SELECT box, quality, embedding, person, is_corrected FROM {faces} WHERE photo = (SELECT id FROM twin WHERE NOT is_own)),
    photo AS (
      INSERT INTO {photos} AS photo (path, size, modified, model, digest)
      SELECT $1, $2::bigint, 'epoch'::timestamptz + $3::bigint * interval '1 microsecond', $4, digest FROM given
      ON CONFLICT (path) DO UPDATE SET size = excluded.size, modified = excluded.modified, digest = excluded.digest, problem = NULL,
                                       is_grouped = photo.is_grouped AND photo.digest IS NOT DISTINCT FROM excluded.digest
      RETURNING id),
    replaced AS (DELETE FROM {faces} WHERE id IN (SELECT id FROM old) AND NOT EXISTS (SELECT FROM twin WHERE is_own))
    INSERT INTO {faces} (photo, box, quality, embedding, person, is_corrected) SELECT photo.id, found.* FROM photo, found)";

// It keeps the faces that it had, since the file may yet be mended.
constexpr std::string_view kNoteProblem = R"(
    INSERT INTO {photos} (path, size, modified, model, problem, is_grouped)
    VALUES ($1::text, $2::bigint, 'epoch'::timestamptz + $3::bigint * interval '1 microsecond', $4::text, $5::text, true)
    ON CONFLICT (path) DO UPDATE SET size = excluded.size, modified = excluded.modified, problem = excluded.problem)";

// The row with no face keeps new numbers above those of people who have none now.
constexpr std::string_view kGroup = R"(
    WITH grouped AS (
      SELECT id, person AS was, face_group(embedding, person) OVER () AS person
      FROM (SELECT id, embedding, person FROM {faces} WHERE person IS NOT NULL OR NOT is_corrected
            UNION ALL SELECT NULL, NULL, max(id) FROM {people}) AS faces),
    joined AS (SELECT id, person FROM grouped WHERE was IS NULL AND person IS NOT NULL),
    new AS (INSERT INTO {people} (id) SELECT DISTINCT person FROM joined ON CONFLICT DO NOTHING),
    done AS (UPDATE {photos} SET is_grouped = true WHERE NOT is_grouped)
    UPDATE {faces} AS face SET person = joined.person FROM joined WHERE face.id = joined.id)";

// A large photo takes three times as long to search for smaller faces, which are then specks in a
// crowd.
int usual_min_face(int64_t bytes) { return bytes > 1 << 20 ? 48 : 24; }

struct Stamp {
  int64_t size;
  int64_t microseconds;

  bool operator==(const Stamp&) const = default;
};

struct File {
  std::string path;
  Stamp stamp;
  bool is_new;
  std::string problem{};
};

fs::path root_of(const std::string& folder) {
  require_folder(folder);
  return fs::canonical(folder) / "";
}

class Scan {
 public:
  explicit Scan(const Options& options)
      : options_(options), database_(options.connection), root_(root_of(options.folder)) {
    const std::optional<Library> found = Library::find(database_, options.gallery);
    const bool has_photos =
        found && !database_.query(found->sql("SELECT FROM {photos} LIMIT 1")).empty();
    model_ = has_photos               ? found->model(database_)
             : options.method.empty() ? database_.default_model()
                                      : options.method;
    if (!options.method.empty() && options.method != model_)
      throw refusal(
          fmt::format(R"(the library has the model "{}", not "{}")", model_, options.method));
    const std::string prefix =
        database_.value("SELECT prefix FROM face_gallery_vectors($1::text, NULL)", {model_});
    if (has_photos) require_prefix(*found, prefix);
    library_ = found ? *found : Library::create(database_, options.gallery);
  }

  void run() {
    compare();
    in_parallel(options_, database_, files_.size(),
                [this](Database& own, size_t i) { add(own, files_[i]); });
    remove_gone();
    if (database_.query(library_.sql("SELECT FROM {photos} WHERE NOT is_grouped LIMIT 1")).empty())
      return;
    database_.transaction([&] {
      library_.lock_people(database_);
      database_.execute(library_.sql(kGroup));
    });
  }

  Exit sum_up() {
    Json skipped = Json::array();
    for (const File& file : files_) {
      if (!file.problem.empty()) problems_.emplace_back(file.path, file.problem);
    }
    for (const auto& [path, reason] : problems_) {
      skipped.push_back({{"file", path}, {"reason", reason}});
      if (!options_.json) fmt::print("skipped {}: {}\n", path, reason);
    }
    const auto count = [&](bool is_new) {
      return std::ranges::count_if(
          files_, [&](const File& file) { return file.problem.empty() && file.is_new == is_new; });
    };
    const Session::Row all =
        database_.query(library_.sql("SELECT (SELECT count(*) FROM {photos} WHERE problem IS "
                                     "NULL), count(*), count(DISTINCT person) FROM {faces}"))[0];
    if (options_.json) {
      print_json({{"new", count(true)},
                  {"changed", count(false)},
                  {"gone", gone_.size()},
                  {"skipped", skipped},
                  {"photos", std::stoll(all[0])},
                  {"faces", std::stoll(all[1])},
                  {"people", std::stoll(all[2])}});
    } else {
      fmt::print(
          "{} new, {} changed, {} gone, {} skipped. The library has {} photos, {} faces and {} "
          "people.\n",
          count(true), count(false), gone_.size(), skipped.size(), all[0], all[1], all[2]);
    }
    return Exit::success;
  }

 private:
  void require_prefix(const Library& library, const std::string& prefix) {
    const Database::Rows stored =
        database_.query(library.sql("SELECT facevector_prefix(embedding) FROM {faces} LIMIT 1"));
    if (stored.empty() || stored[0][0] == prefix) return;
    throw refusal(fmt::format(R"(the library has "{}" vectors, but its model now makes "{}")",
                              stored[0][0], prefix),
                  "Install the model's earlier files again, or scan into a new library.");
  }

  // Sets the files to read, and those that are gone. What lies under an unreadable folder is
  // neither.
  void compare() {
    std::unordered_map<std::string, Stamp> stored;
    for (Session::Row& row : database_.query(
             library_.sql("SELECT path, size, (extract(epoch FROM modified) * 1e6)::bigint FROM "
                          "{photos} WHERE starts_with(path, $1::text)"),
             {root_}))
      stored.emplace(std::move(row[0]), Stamp{std::stoll(row[1]), std::stoll(row[2])});
    const size_t had = stored.size();
    for (const Entry& entry : list_folder(root_)) {
      if (entry.is_ignored) continue;
      const std::string path = root_ + entry.source;
      const auto old = stored.extract(path);
      struct stat status{};
      if (!entry.problem.empty() || stat(path.c_str(), &status) != 0) {
        problems_.emplace_back(
            path, entry.problem.empty() ? std::generic_category().message(errno) : entry.problem);
        std::erase_if(stored,
                      [&](const auto& photo) { return photo.first.starts_with(path + "/"); });
        continue;
      }
      const Stamp stamp{status.st_size,
                        status.st_mtim.tv_sec * 1'000'000 + status.st_mtim.tv_nsec / 1000};
      if (!old || old.mapped() != stamp) files_.push_back({path, stamp, !old});
    }
    if (had > 0 && stored.size() == had && files_.empty()) {
      throw BadFile(
          fmt::format("all {} photos of {} are gone, so nothing was changed: is its disk mounted?",
                      had, root_));
    }
    for (const auto& [path, stamp] : stored) gone_.push_back(path);
  }

  // A file that could not be read is tried again next time, and one that is no photo only if it
  // changes.
  void add(Database& database, File& file) {
    Session::Row values{file.path, binary(file.stamp.size), binary(file.stamp.microseconds),
                        model_};
    std::string image;
    file.problem = problem_with_file([&] { image = read_photo(file.path); });
    if (!file.problem.empty()) return;
    Session::Row all = values;
    all.insert(all.end(), {std::move(image),
                           binary(options_.min_face.value_or(usual_min_face(file.stamp.size)))});
    file.problem = problem_with_file([&] { database.query(library_.sql(kAddFaces), all); });
    if (file.problem.empty()) return;
    values.push_back(file.problem);
    problem_with_file([&] { database.query(library_.sql(kNoteProblem), values); });
  }

  // After the new ones, so that a photo that has moved hands its people on. It may have come from
  // another of the library's folders.
  void remove_gone() {
    for (const Session::Row& row : database_.query(library_.sql(R"(
             SELECT path FROM {photos} WHERE NOT starts_with(path, $1::text)
             AND digest IN (SELECT digest FROM {photos} WHERE NOT is_grouped AND starts_with(path, $1)))"),
                                                   {root_})) {
      std::error_code failure;
      if (!fs::exists(row[0], failure) && !failure) gone_.push_back(row[0]);
    }
    database_.query(
        library_.sql(
            "DELETE FROM {photos} WHERE path IN (SELECT json_array_elements_text($1::text::json))"),
        {Json(gone_).dump()});
  }

  const Options& options_;
  Database database_;
  std::string root_;
  std::string model_;
  Library library_;
  std::vector<File> files_;
  std::vector<std::string> gone_;
  std::vector<std::pair<std::string, std::string>> problems_;
};

}  // namespace

Exit scan(const Options& options) {
  Scan scan(options);
  scan.run();
  return scan.sum_up();
}

}  // namespace fg
