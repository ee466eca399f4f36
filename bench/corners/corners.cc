// Every function, operator, cast, aggregate and command, on few rows and many, and on small values
// and large. Each line of FAMILY.tsv is a table of FAMILY.sql, and some work on it.

#include <deque>
#include <sstream>

#include "chosen.h"
#include "report.h"
#include "setting.h"
#include "suite.h"
#include "support/synthetic_gallery.h"
#include "tables.h"

namespace fg {
namespace {

struct Family {
  std::string name;
  std::string type;
  std::vector<Scale> scales;  // The others are judged by the first.
  bool has_peer = false;      // The same SQL runs on pgvector's type.
};

std::vector<Family> families(size_t many) {
  const size_t few = many / 10;
  const std::vector<Scale> faces{{few, 225}, {many, 225}};
  const std::vector<Scale> vectors{{few, 225}, {many, 225}, {many, 22}, {few, 2250}};
  const size_t photos = std::max<size_t>(few / 500, 1);
  const std::vector<Scale> galleries{{few, 1, photos}, {many, 1, photos}};
  return {{"values", "facefeature", faces, true},
          {"values", "facevector", vectors, true},
          {"pairs", "facevector", vectors, true},
          {"faces", "facefeature", faces},
          {"vectors", "facevector", vectors},
          {"photos",
           "bytea",
           {{photos, 1, photos}, {10 * photos, 1, 10 * photos}, {photos, 10, photos}}},
          {"galleries", "facefeature", galleries},
          {"galleries", "facevector", galleries}};
}

// Shards have a suite of their own.
void require_every_function(Connection& connection, const std::vector<Family>& all) {
  std::string lines;
  for (const Family& family : all) lines += corner_file(family.name + ".tsv");
  for (const std::string& name : connection.column(R"(
      SELECT proname FROM pg_proc JOIN pg_depend ON objid = pg_proc.oid JOIN pg_extension ON pg_extension.oid = refobjid
      WHERE extname = 'face_gaussian' AND obj_description(objid, 'pg_proc') NOT LIKE 'internal:%'
        AND prorettype <> 'trigger'::regtype AND proname <> 'face_add_shard')")) {
    if (!lines.contains(name + '('))
      throw std::runtime_error(name + " is timed nowhere in bench/corners");
  }
}

// In seconds a row. Slow work is steady, and gets fewer rounds.
Timings time_of(Setting& ours, Setting* peer, const std::string& table, const std::string& work) {
  const double rows = ours.rows_in(table);
  const auto run_ours = ours.prepared(table, work);
  const auto run_peer = peer == nullptr ? [] {} : peer->prepared(table, work);
  const double first = seconds_of(run_ours);
  if (first > 1 && peer == nullptr) return {first / rows, 0};
  return race(
             std::clamp(static_cast<int>(1 / first), 3, peer == nullptr ? 5 : 15),
             [&](int /*round*/) { run_ours(); }, [&](int /*round*/) { run_peer(); })
      .per(rows);
}

// At each of the family's scales.
void time_line(const Family& family, std::deque<Setting>& ours, std::deque<Setting>& peers,
               const std::string& table, const std::string& work) {
  std::vector<Timings> timings;
  bool is_slower = false;
  bool grows = false;
  for (size_t i = 0; i < ours.size(); ++i) {
    const auto [own, peer] =
        timings.emplace_back(time_of(ours[i], family.has_peer ? &peers[i] : nullptr, table, work));
    const Scale& scale = family.scales[i];
    const size_t job = std::max<size_t>(scale.size / family.scales[0].size, 1) *
                       (table == "once" ? scale.rows / family.scales[0].rows : 1);
    is_slower = is_slower || (family.has_peer && own > peer);
    grows = grows || own > 2 * static_cast<double>(job) * timings[0].ours;
    fmt::print("{:>16}",
               duration_text(own) + (family.has_peer ? fmt::format(" {:.2f}x", own / peer) : ""));
  }
  fmt::print("   {:.70}{}{}\n", work, is_slower ? "   SLOWER" : "", grows ? "   GROWS" : "");
  std::fflush(stdout);
}

void time_family(const Family& family, const std::filesystem::path& london) {
  Connection connection;
  connection.execute(
      "SET max_parallel_workers_per_gather = 0; SET jit = off; SET maintenance_work_mem = '1GB'");
  std::deque<Setting> ours;
  std::deque<Setting> peers;
  fmt::print("\n");
  for (const Scale& scale : family.scales) {
    ours.emplace_back(connection, family.name, family.type, scale, london);
    if (family.has_peer) peers.emplace_back(connection, family.name, "vector", scale, london);
    fmt::print("{:>16}", fmt::format("{} of {}", scale.rows, scale.size));
  }
  fmt::print("   {}, {}: time a row{}\n", family.name, family.type,
             family.has_peer ? ", and times pgvector's" : "");

  std::istringstream lines(corner_file(family.name + ".tsv"));
  for (std::string table, work; std::getline(lines, table, '\t') && std::getline(lines, work);) {
    time_line(family, ours, peers, table, work);
  }
  for (Setting& setting : ours) setting.drop_tables();
  for (Setting& setting : peers) setting.drop_tables();
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  const size_t rows = std::clamp<size_t>(gallery_rows() / 50, 1000, 20'000);
  Connection connection;
  connection.execute("CREATE EXTENSION vector");
  load_faces(connection, SyntheticGallery(data / "gallery-model", 8).faces(rows + 20));
  connection.execute(corner_file("shared.sql"));
  require_every_function(connection, families(rows));

  for (const Family& family : chosen_from(families(rows))) time_family(family, data / "london");
}

}  // namespace fg
