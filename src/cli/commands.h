#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/session.h"

namespace fg {

// In rising order of gravity.
enum class Exit { success = 0, no_match = 1, usage = 2, bad_file = 3, failure = 4 };

// What gives a photo in a folder its person's name.
enum class Naming { automatic, file, folder, top };

struct Options {
  ConnectionOptions connection;
  bool json = false;
  std::string gallery;  // or library
  std::string folder;
  std::string method;
  unsigned jobs = 1;
  std::vector<std::string> photos;
  std::string person;

  Naming naming = Naming::automatic;
  std::string name_column;
  bool is_dry_run = false;
  int people = 1;
  std::string output = "report.html";
  bool drops_missing = false;

  std::optional<int> min_face;
  std::string name;
  std::vector<std::string> persons;
  std::vector<int64_t> faces;
};

// Of galleries.
Exit enroll(const Options& options);
Exit identify(const Options& options);
Exit verify(const Options& options);
Exit migrate(const Options& options);

// Of libraries.
Exit scan(const Options& options);
Exit list_people(const Options& options);
Exit name_person(const Options& options);
Exit merge_people(const Options& options);
Exit move_faces(const Options& options);
Exit find_photos(const Options& options);

Exit report(const Options& options);
Exit pack(const Options& options);

}  // namespace fg
