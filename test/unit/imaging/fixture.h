#pragma once

#include <gtest/gtest.h>

#include "base/error.h"
#include "gaussian/face_distance.h"
#include "imaging/embedder.h"
#include "imaging/recipes/extractor.h"
#include "pictures.h"
#include "support/face_data.h"

namespace fg {

inline Extractor& extractor() {
  static Extractor shared(MODEL_DIRECTORY);
  return shared;
}

inline Face extract(Bytes photo) { return extractor().extract(photo, Recipe::colour); }
inline std::vector<FoundFace> detect(Bytes photo) {
  return extractor().detect(photo, Recipe::colour, 0);
}

inline double distance(const Face& a, const Face& b) {
  return distance(Measure::g, a, PreparedFace(b));
}

// Whether the call throws this fault, with a hint, and with these words in its message or hint.
template <class Call>
testing::AssertionResult fails_with(Fault fault, std::string_view words, Call call) {
  try {
    call();
  } catch (const Error& error) {
    const std::string text = fmt::format("{}; {}", error.what(), error.hint());
    const bool expected = error.fault() == fault && !error.hint().empty() && text.contains(words);
    return testing::AssertionResult(expected) << text;
  }
  return testing::AssertionFailure() << "there was no error";
}

inline Installation built() { return {LIBRARY_DIRECTORY, MODEL_DIRECTORY}; }

// Skips a test whose model has not been fetched, except in CI.
#define REQUIRE_MODEL(model)                                           \
  if (!built().is_installed(model)) {                                  \
    ASSERT_EQ(std::getenv("CI"), nullptr) << (model) << " is missing"; \
    GTEST_SKIP() << "scripts/fetch-models has not been run";           \
  }

// For tests that need real photos.
class WithPhotos : public testing::Test {
 protected:
  void SetUp() override {
    if (!face_data()) GTEST_SKIP() << "FACE_DATA is not set";
  }

  static std::filesystem::path path(std::string_view name) {
    return face_data().value_or("") / name;
  }
  static File photo(std::string_view name) { return read_file(path(name)); }
  static std::vector<std::filesystem::path> london() { return people_in(path("london")); }
};

}  // namespace fg
