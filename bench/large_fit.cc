// The time and memory of lda_fit on a large table, and the cost of projecting that table.

#include <stdexcept>

#include "clusters.h"
#include "report.h"
#include "suite.h"
#include "tables.h"
#include "wire.h"

namespace fg {
namespace {

constexpr size_t kDimensions = 225;
constexpr double kMemoryTarget = 200;
constexpr int kRounds = 3;

std::string label_of_row() { return fmt::format("(id % {})::text", Clusters::kClasses); }

// Linux keeps only the peak of all resident pages, so the shared ones, which stay, are taken off.
double peak_private_megabytes(Connection& connection) {
  constexpr auto kQuery = R"(
      SELECT sum(CASE field[1] WHEN 'VmHWM' THEN 1 ELSE -1 END * field[2]::integer) / 1024.0
      FROM regexp_matches(pg_read_file('/proc/self/status'),
                          '(VmHWM|RssFile|RssShmem):\s+(\d+)', 'g') AS field)";
  return std::stod(connection.column(kQuery).at(0));
}

// In a connection of its own, whose peak is then the fit's. The first scan maps the table's pages,
// which would otherwise hide an early peak.
void report_fit() {
  Connection connection;
  connection.execute("SET max_parallel_workers_per_gather = 0; SELECT count(*) FROM samples");
  const double seconds = seconds_of([&] {
    connection.execute(fmt::format(
        "CREATE TABLE models AS SELECT lda_fit(v, {}) AS model FROM samples", label_of_row()));
  });
  const double megabytes = peak_private_megabytes(connection);
  fmt::print("lda_fit of {} rows of {} in {} classes: {}, at a peak of {:.0f} MB   {}\n",
             gallery_rows(), kDimensions, Clusters::kClasses, duration_text(seconds), megabytes,
             target_text(fmt::format("under {:g} MB", kMemoryTarget), megabytes < kMemoryTarget));
}

void require_right_classes(Connection& connection) {
  const std::string query =
      fmt::format("SELECT every(lda_classify(model, v) = {}) FROM models, samples WHERE id < 5000",
                  label_of_row());
  if (connection.column(query).at(0) != "t") throw std::runtime_error("the model mistakes a class");
}

// A constant is already in memory, so the ratio shows what reading a stored model adds.
void report_projection(Connection& connection) {
  const std::string model = connection.column("SELECT model FROM models").at(0);
  const size_t rows = std::min<size_t>(gallery_rows(), 100'000);
  const auto project_by = [&](const std::string& argument) {
    connection.execute(fmt::format(
        "SELECT count(face_project({}, v)) FROM models, (SELECT v FROM samples LIMIT {}) some_rows",
        argument, rows));
  };
  const Timings timings =
      race(kRounds, [&](int) { project_by("model"); }, [&](int) { project_by("'" + model + "'"); });
  report_cost("projecting a row by a stored model", "by a constant",
              timings.per(static_cast<double>(rows)));
}

}  // namespace

void run_suite(const std::filesystem::path& /*data*/) {
  Connection connection;
  connection.execute("CREATE EXTENSION face_gaussian; SET max_parallel_workers_per_gather = 0");
  const Clusters clusters(kDimensions);
  load_table(connection, "samples", "v facevector", gallery_rows(),
             [&](size_t row) { return binary_facevector(clusters.row(row)); });
  prewarm(connection, "samples");

  report_fit();
  require_right_classes(connection);
  report_projection(connection);
}

}  // namespace fg
