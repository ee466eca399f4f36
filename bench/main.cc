#include <fmt/core.h>

#include <cstdlib>
#include <exception>

#include "suite.h"
#include "support/face_data.h"

int main() try {
  const auto data = fg::face_data();
  if (!data) throw std::runtime_error("FACE_DATA is not set");
  fg::run_suite(*data);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return EXIT_FAILURE;
}
