// What a new connection pays for its first photo, in time and in memory.

#include <fstream>
#include <iterator>
#include <stdexcept>

#include "connection.h"
#include "report.h"
#include "suite.h"

namespace fg {
namespace {

constexpr int kConnections = 7;

std::string contents_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

double seconds_to_extract(Connection& connection, const std::string& photo) {
  return seconds_of([&] { connection.column("SELECT face_extract($1) IS NULL", {photo}); });
}

// `kind` is Private or Shared.
double megabytes(Connection& connection, const std::string& kind) {
  constexpr auto kQuery = R"(
      SELECT sum(kilobytes[1]::integer) / 1024.0
      FROM regexp_matches(pg_read_file('/proc/self/smaps_rollup'),
                          $1::text || '_(?:Clean|Dirty): +(\d+)', 'g') AS kilobytes)";
  return std::stod(connection.column(kQuery, {kind}).at(0));
}

void report_memory(std::vector<Connection>& connections) {
  std::vector<double> own;
  std::vector<double> shared;
  for (Connection& connection : connections) {
    own.push_back(megabytes(connection, "Private"));
    shared.push_back(megabytes(connection, "Shared"));
  }
  fmt::print("  each of {} connections then holds {:.0f} MB of its own, and shares {:.0f} MB\n",
             connections.size(), median(own), median(shared));
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  Connection setup;
  setup.execute("CREATE EXTENSION face_gaussian");
  const bool preloaded = setup.column("SHOW shared_preload_libraries").at(0) == "face_gaussian";
  const std::string photo = contents_of(data / "london/001/neutral.jpg");

  std::vector<Connection> connections(kConnections);
  std::vector<double> first;
  std::vector<double> second;
  for (Connection& connection : connections) {
    first.push_back(seconds_to_extract(connection, photo));
    // A trailing byte leaves the same work to do, and defeats any cache.
    second.push_back(seconds_to_extract(connection, photo + '\0'));
  }

  const Timings timings{median(first), median(second)};
  if (preloaded) {
    report_cost("first extraction, preloaded", "the second", timings, 2, 0.050);
  } else {
    report_cost("first extraction, not preloaded", "the second", timings);
  }
  report_memory(connections);
}

}  // namespace fg
