// face_cluster and face_map on a synthetic gallery, as faces and as vectors.

#include "report.h"
#include "suite.h"
#include "support/synthetic_gallery.h"
#include "tables.h"

namespace fg {

void run_suite(const std::filesystem::path& data) {
  const size_t rows = std::min<size_t>(gallery_rows(), 300'000);
  Connection connection;
  connection.execute("CREATE EXTENSION face_gaussian");
  load_faces(connection, SyntheticGallery(data / "gallery-model").faces(rows));
  connection.execute(R"(
      CREATE TABLE vectors AS SELECT id, face_project(model, feature::facevector) AS feature
      FROM faces, (SELECT pca_fit(feature::facevector, 128) AS model FROM faces WHERE id < 20000) AS pca)");

  for (const char* table : {"vectors", "faces"}) {
    const std::string radius = connection
                                   .column(fmt::format(R"(
        SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY a.feature <-> b.feature)
        FROM {0} AS a JOIN {0} AS b ON b.id = a.id + 1 WHERE a.id % 5 = 0 AND b.id < 5000)",
                                                       table))
                                   .at(0);
    const auto time = [&](std::string_view call) {
      std::string distinct;
      const double seconds = seconds_of([&] {
        distinct = connection
                       .column(fmt::format("SELECT count(DISTINCT answer::text) FROM (SELECT {} "
                                           "OVER () AS answer FROM {}) AS answers",
                                           call, table))
                       .at(0);
      });
      fmt::print("{} of {} {}: {}, {} distinct answers   {}\n", call, rows, table,
                 duration_text(seconds), distinct, target_text("10 minutes", seconds <= 600));
      std::fflush(stdout);
    };
    // The radius holds half of one person's pairs.
    time(fmt::format("face_cluster(feature, {:.2f})", std::stod(radius)));
    time("face_map(feature)");
  }
}

}  // namespace fg
