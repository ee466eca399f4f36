// What a new connection pays for its first photo, in time and in memory.

#include <fstream>
#include <iterator>
#include <stdexcept>

#include "connection.h"
#include "report.h"
#include "suite.h"

namespace fg {
namespace {

constexpr int kConnections = 100;

std::string contents_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

// What the server's processes hold between them, each with its share of the pages that they share.
double server_megabytes(Connection& connection) {
  namespace fs = std::filesystem;
  const fs::path data = connection.column("SHOW data_directory").at(0);
  double total = 0;
  for (const fs::path& process : fs::directory_iterator("/proc")) {
    std::error_code not_ours;
    if (fs::read_symlink(process / "cwd", not_ours) != data) continue;
    std::ifstream memory(process / "smaps_rollup");
    for (std::string word; memory >> word;) {
      if (double kilobytes = 0; word == "Pss:" && memory >> kilobytes) total += kilobytes / 1024;
    }
  }
  return total;
}

void time_model(const std::string& model, const std::string& photo) {
  const auto seconds_to_embed = [&](Connection& connection, const std::string& bytes) {
    return seconds_of(
        [&] { connection.column("SELECT face_embed($1, $2) IS NULL", {bytes, model}); });
  };
  std::vector<Connection> connections(kConnections);
  const double before = server_megabytes(connections[0]);
  std::vector<double> first;
  std::vector<double> second;
  for (Connection& connection : connections) {
    first.push_back(seconds_to_embed(connection, photo));
    // A trailing byte leaves the same work to do, and defeats any cache.
    second.push_back(seconds_to_embed(connection, photo + '\0'));
  }
  const double growth = server_megabytes(connections[0]) - before;
  report_cost(model + ", the server's first photo", "a later one", {first[0], median(second)});
  report_cost(model + ", a connection's first", "a later one", {median(first), median(second)});
  fmt::print("  straight afterwards, {} connections hold {:.0f} MB more\n", kConnections, growth);
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  Connection().execute("CREATE EXTENSION face_gaussian");
  const std::string photo = contents_of(data / "london/001/neutral.jpg");
  for (const char* model : {"mbf", "gaussian", "resnet"}) time_model(model, photo);
}

}  // namespace fg
