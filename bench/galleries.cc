// What face_identify adds to an extraction and a bare query, and how pg_face enroll scales.

#include <cstdlib>
#include <random>

#include "pictures.h"
#include "report.h"
#include "suite.h"
#include "tables.h"
#include "wire.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

void enroll(const fs::path& folder, std::string_view options) {
  setenv("PHOTOS", folder.c_str(), 1);
  const std::string command =
      fmt::format(R"(pg_face enroll {} gallery "$PHOTOS" >/dev/null)", options);
  // NOLINTNEXTLINE(bugprone-command-processor)
  if (std::system(command.c_str()) != 0) throw std::runtime_error("pg_face failed");
}

void compare_enrolment(Connection& connection, const fs::path& london) {
  const auto with = [&](std::string_view options) {
    return [&, options](int /*round*/) {
      connection.execute("TRUNCATE gallery");
      enroll(london, options);
    };
  };
  report_speedup("pg_face enroll, two connections", "one",
                 race(3, with("--jobs 2"), with("--jobs 1")), 1.7);
}

// Unit vectors in random directions, as strangers' embeddings nearly are.
void add_crowd(Connection& connection) {
  std::mt19937_64 random;
  std::normal_distribution<float> normal(0, 1 / std::sqrt(128.F));
  load_table(connection, "crowd", "feature facevector", gallery_rows(), [&](size_t /*row*/) {
    std::array<float, 128> numbers{};
    for (float& number : numbers) number = normal(random);
    return binary_named_vector("gaussian", numbers);
  });
  connection.execute(R"(
      DROP INDEX gallery_feature_idx;
      INSERT INTO gallery (person, feature) SELECT 'crowd ' || id / 5, feature FROM crowd;
      DROP TABLE crowd;
      SET maintenance_work_mem = '256MB';
      CREATE INDEX ON gallery USING faceknn (feature))");
  connection.execute("VACUUM (FREEZE, ANALYZE) gallery");
  prewarm(connection, "gallery");
  prewarm(connection, "gallery_feature_idx");
}

void compare_identification(Connection& connection, const fs::path& london) {
  const std::vector<fs::path> people = people_in(london);
  const auto count = static_cast<int>(people.size());
  const auto asking = [&](const char* query, int offset) {
    return [&, query, offset](int round) {
      const fs::path& person = people[(round + offset) % count];
      const File photo = read_file(person / "smiling.jpg");
      if (connection.column(query, {std::string(photo.begin(), photo.end())}) !=
          std::vector{person.filename().string()}) {
        throw std::runtime_error("the wrong person was found");
      }
    };
  };
  // On different photos, so that neither finds the other's work in the cache.
  const Timings timings =
      race(count, asking("SELECT person FROM face_identify('gallery', $1)", 0),
           asking("SELECT person FROM gallery ORDER BY feature <-> (SELECT face_embed($1)) LIMIT 1",
                  count / 2));
  report_cost(fmt::format("face_identify, {} faces", gallery_rows()), "a bare query", timings, 1.2);
}

}  // namespace

void run_suite(const fs::path& data) {
  Connection connection;
  connection.execute(
      "CREATE EXTENSION face_gaussian; SELECT face_create_gallery('gallery', 'gaussian')");
  compare_enrolment(connection, data / "london");
  add_crowd(connection);
  compare_identification(connection, data / "london");
}

}  // namespace fg
