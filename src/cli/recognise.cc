// pg_face identify and pg_face verify.

#include "cli/folder.h"
#include "cli/gallery.h"
#include "cli/jobs.h"
#include "cli/json.h"
#include "cli/wire.h"

namespace fg {
namespace {

Exit refuse(const Options& options, const std::string& photo, const std::string& problem,
            Json& answer) {
  answer["error"] = problem;
  if (!options.json) fmt::print(stderr, "pg_face: {}: {}\n", photo, problem);
  return Exit::bad_file;
}

struct Photo {
  std::string path;
  bool is_in_folder;  // where it need have no face
  std::string problem{};
  Database::Rows faces{};  // a person or nobody, a distance, and a box
};

std::vector<Photo> photos_in(const std::vector<std::string>& paths) {
  std::vector<Photo> photos;
  for (const std::filesystem::path path : paths) {
    if (!std::filesystem::is_directory(path)) {
      photos.push_back({path, false});
      continue;
    }
    for (const Entry& entry : list_folder(path)) {
      if (!entry.is_ignored) photos.push_back({path / entry.source, true, entry.problem});
    }
  }
  return photos;
}

// The subject's search is the one that raises an error if there is no face.
void look_at(const Options& options, Database& database, const Gallery& gallery, Photo& photo) {
  const std::string image = read_photo(photo.path);
  if (options.people == 1) {
    photo.faces = database.query(
        "SELECT person, distance, box FROM face_identify_all($1::regclass, $2::bytea)",
        {gallery.oid, image});
    if (!photo.faces.empty() || photo.is_in_folder) return;
  }
  photo.faces =
      database.query("SELECT *, NULL FROM face_identify($1::regclass, $2::bytea, $3::integer)",
                     {gallery.oid, image, binary(options.people)});
  if (photo.faces.empty()) photo.faces.emplace_back(3);
}

Exit tell(const Options& options, const Photo& photo, Json& answer) {
  answer = {{"photo", photo.path}, {"people", Json::array()}, {"faces", Json::array()}};
  if (!photo.problem.empty()) return refuse(options, photo.path, photo.problem, answer);
  if (photo.faces.empty() && !options.json) fmt::print("{}: no face\n", photo.path);
  for (const Session::Row& face : photo.faces) {
    const bool is_named = !face[0].empty();
    if (is_named)
      answer["people"].push_back({{"person", face[0]}, {"distance", std::stod(face[1])}});
    if (!face[2].empty())
      answer["faces"].push_back({{"box", face[2]}, {"person", is_named ? Json(face[0]) : Json()}});
    if (options.json) continue;
    fmt::print("{}: {}\n", photo.path,
               is_named ? fmt::format("{} ({:.3f})", face[0], std::stod(face[1])) : "a stranger");
  }
  return answer["people"].empty() && !photo.faces.empty() ? Exit::no_match : Exit::success;
}

}  // namespace

Exit identify(const Options& options) {
  Database database(options.connection);
  const Gallery gallery = Gallery::open(database, options.gallery);
  std::vector<Photo> photos = photos_in(options.photos);
  in_parallel(options, database, photos.size(), [&](Database& own, size_t i) {
    Photo& photo = photos[i];
    if (photo.problem.empty())
      photo.problem = problem_with_file([&] { look_at(options, own, gallery, photo); });
  });
  Json answers = Json::array();
  Exit worst = Exit::success;
  for (const Photo& photo : photos)
    worst = std::max(worst, tell(options, photo, answers.emplace_back()));
  if (options.json) print_json(answers);
  return worst;
}

Exit verify(const Options& options) {
  Database database(options.connection);
  const Gallery gallery = Gallery::open(database, options.gallery);
  const std::string& photo = options.photos.at(0);
  bool is_match = false;
  const std::string problem = problem_with_file([&] {
    is_match = database.value("SELECT face_verify($1::regclass, $2::text, $3::bytea)",
                              {gallery.oid, options.person, read_photo(photo)}) == "t";
  });
  Json answer{{"photo", photo}, {"person", options.person}, {"match", is_match}};
  Exit exit = is_match ? Exit::success : Exit::no_match;
  if (!problem.empty()) {
    exit = refuse(options, photo, problem, answer);
  } else if (!options.json) {
    fmt::print("{}: {} {}\n", photo, is_match ? "is" : "is not", options.person);
  }
  if (options.json) print_json(answer);
  return exit;
}

}  // namespace fg
