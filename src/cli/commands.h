#pragma once

#include <string>
#include <vector>

#include "cli/session.h"

namespace fg {

// In rising order of gravity.
enum class Exit { success = 0, no_match = 1, usage = 2, bad_file = 3, failure = 4 };

struct Options {
  ConnectionOptions connection;
  bool json = false;
  std::string gallery;
  std::string folder;
  std::string method;
  unsigned jobs = 1;
  int people = 1;
  std::string person;
  std::vector<std::string> photos;
  std::string output = "report.html";
};

Exit enroll(const Options& options);
Exit identify(const Options& options);
Exit verify(const Options& options);
Exit report(const Options& options);
Exit pack(const Options& options);

}  // namespace fg
