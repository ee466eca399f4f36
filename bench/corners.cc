// Every function, operator, cast and aggregate, at one size and at ten times that. Where pgvector
// has the like, it is the peer.

#include <fstream>
#include <regex>
#include <sstream>

#include "pictures.h"
#include "report.h"
#include "suite.h"
#include "support/synthetic_gallery.h"
#include "tables.h"

namespace fg {
namespace {

constexpr int kRounds = 3;

// A line of bench/corners.tsv.
struct Corner {
  std::string rows;  // the table whose rows share the time
  std::string ours;
  std::string peer;
};

std::vector<Corner> read_corners() {
  std::vector<Corner> corners;
  std::ifstream file(CORNERS_FILE);
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    std::istringstream fields(line);
    Corner& corner = corners.emplace_back();
    for (std::string* field : {&corner.rows, &corner.ours, &corner.peer})
      std::getline(fields, *field, '\t');
  }
  return corners;
}

void add_photos(Connection& connection, const std::filesystem::path& london) {
  connection.execute("CREATE TABLE portraits (id serial, person text, image bytea)");
  for (const auto& person : people_in(london)) {
    for (const char* name : {"neutral.jpg", "smiling.jpg"}) {
      const File file = as_jpeg(resized(decode(read_file(person / name)), 1.3));
      connection.column("INSERT INTO portraits (person, image) VALUES ($1, $2)",
                        {person.filename(), std::string(file.begin(), file.end())});
    }
  }
}

// The tables of corners.tsv, in a schema of their own.
void make_tables(Connection& connection, std::string_view schema, size_t rows) {
  std::ostringstream script;
  script << std::ifstream(CORNERS_TABLES).rdbuf();
  connection.execute(
      fmt::format("CREATE SCHEMA {0}; SET search_path = {0}, public; {1}", schema,
                  std::regex_replace(script.str(), std::regex(":rows"), std::to_string(rows))));
  connection.execute("VACUUM (FREEZE, ANALYZE)");
}

// In seconds a row. Each round is rolled back.
Timings time_of(Connection& connection, std::string_view schema, const Corner& corner) {
  connection.execute(fmt::format("SET search_path = {}, public", schema));
  const auto running = [&](const std::string& work) {
    const bool is_statement = std::regex_search(work, std::regex("^(INSERT|SELECT) "));
    const std::string sql =
        is_statement || work.empty()
            ? work
            : fmt::format("SELECT count(x) FROM (SELECT {} AS x FROM {} OFFSET 0) AS xs", work,
                          corner.rows);
    return [&, sql](int /*round*/) { connection.execute("BEGIN; " + sql + "; ROLLBACK"); };
  };
  return race(kRounds, running(corner.ours), running(corner.peer))
      .per(std::stod(connection.column("SELECT count(*) FROM " + corner.rows).at(0)));
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  const size_t rows = std::clamp<size_t>(gallery_rows() / 50, 1000, 20'000);
  Connection connection;
  connection.execute(
      "CREATE EXTENSION vector; SET max_parallel_workers_per_gather = 0; SET jit = off; SET "
      "work_mem = '256MB'");
  load_faces(connection, SyntheticGallery(data / "gallery-model", 8).faces(rows));
  add_photos(connection, data / "london");
  make_tables(connection, "small", rows / 10);
  make_tables(connection, "large", rows);

  fmt::print("{:>9} {:>9}  a row, at one size and at ten times that\n", "small", "large");
  for (const Corner& corner : read_corners()) {
    const Timings small = time_of(connection, "small", corner);
    const Timings large = time_of(connection, "large", corner);
    const std::string against =
        corner.peer.empty() ? ""
                            : fmt::format("   {:.2f}x pgvector, {}", large.ours / large.peer,
                                          target_text("1x", large.ours <= large.peer));
    fmt::print("{:>9} {:>9}  {:.70}{}{}\n", duration_text(small.ours), duration_text(large.ours),
               corner.ours, against, large.ours > 2 * small.ours ? "   GROWS" : "");
    std::fflush(stdout);
  }
}

}  // namespace fg
