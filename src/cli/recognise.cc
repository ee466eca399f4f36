// pg_face identify and pg_face verify.

#include "cli/attempt.h"
#include "cli/commands.h"
#include "cli/gallery.h"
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

Exit identify_one(const Options& options, Gallery& gallery, const std::string& photo,
                  Json& answer) {
  std::vector<Session::Row> people;
  const std::string problem = problem_with_file([&] {
    people = gallery.query("SELECT * FROM face_identify($1::regclass, $2::bytea, $3::integer)",
                           {read_photo(photo), binary(options.people)});
  });
  answer = {{"photo", photo}, {"people", Json::array()}};
  if (!problem.empty()) return refuse(options, photo, problem, answer);
  for (const Session::Row& row : people) {
    answer["people"].push_back({{"person", row[0]}, {"distance", std::stod(row[1])}});
    if (!options.json) fmt::print("{}: {} ({:.3f})\n", photo, row[0], std::stod(row[1]));
  }
  if (!people.empty()) return Exit::success;
  if (!options.json) fmt::print("{}: a stranger\n", photo);
  return Exit::no_match;
}

}  // namespace

Exit identify(const Options& options) {
  Gallery gallery(options.connection, options.gallery);
  Json answers = Json::array();
  Exit worst = Exit::success;
  for (const std::string& photo : options.photos)
    worst = std::max(worst, identify_one(options, gallery, photo, answers.emplace_back()));
  if (options.json) print_json(answers);
  return worst;
}

Exit verify(const Options& options) {
  Gallery gallery(options.connection, options.gallery);
  const std::string& photo = options.photos.at(0);
  bool is_match = false;
  const std::string problem = problem_with_file([&] {
    is_match = gallery.query("SELECT face_verify($1::regclass, $2::text, $3::bytea)",
                             {options.person, read_photo(photo)})[0][0] == "t";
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
