// The nearest ten rows without an index, against pgvector's L2 scan of as many numbers.

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "gaussian/face_distance.h"
#include "report.h"
#include "suite.h"
#include "support/synthetic_gallery.h"
#include "tables.h"
#include "wire.h"

namespace fg {
namespace {

using Probes = std::span<const SyntheticGallery::Probe>;

constexpr int kRounds = 12;
constexpr auto kOurQuery = "SELECT id FROM faces ORDER BY feature <-> $1::facefeature LIMIT 10";
constexpr auto kPeerQuery = "SELECT id FROM vectors ORDER BY embedding <-> $1::vector LIMIT 10";

// Both sides get the same workers whatever the planner thinks of their costs.
void use_workers(Connection& connection, unsigned workers) {
  connection.execute(
      fmt::format("SET max_parallel_workers_per_gather = {0};"
                  "SET parallel_setup_cost = 0;"
                  "ALTER TABLE faces SET (parallel_workers = {0});"
                  "ALTER TABLE vectors SET (parallel_workers = {0})",
                  workers));
}

void require_workers(Connection& connection, const Face& probe, unsigned workers) {
  const std::string launched = fmt::format("Workers Launched: {}", workers);
  require_in_plan(connection, kOurQuery, binary_facefeature(probe), launched);
  require_in_plan(connection, kPeerQuery, binary_pgvector(probe.numbers()), launched);
}

void require_true_nearest(Connection& connection, std::span<const Face> faces, const Face& probe) {
  const PreparedFace prepared(probe);
  const auto nearest = std::ranges::min_element(
      faces, {}, [&](const Face& face) { return distance(Measure::g, face, prepared); });
  const auto ids = connection.column(kOurQuery, {binary_facefeature(probe)});
  if (std::stol(ids.at(0)) != nearest - faces.begin()) {
    throw std::runtime_error("the scan did not find the nearest face");
  }
}

Timings race_scans(Connection& connection, Probes probes) {
  return race(
      kRounds,
      [&](int round) { connection.column(kOurQuery, {binary_facefeature(probes[round].face)}); },
      [&](int round) {
        connection.column(kPeerQuery, {binary_pgvector(probes[round].face.numbers())});
      });
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  const SyntheticGallery gallery(data / "gallery-model");
  const auto faces = gallery.faces(gallery_rows());
  const auto probes = gallery.probes(kRounds, faces.size());

  Connection connection;
  load_faces(connection, faces);
  load_vectors(connection, faces);
  prewarm(connection, "faces");
  prewarm(connection, "vectors");
  const std::string what = fmt::format("top 10 of {} rows", faces.size());

  use_workers(connection, 0);
  require_true_nearest(connection, faces, probes[0].face);
  report_cost(what, "pgvector", race_scans(connection, probes), 1.5);

  // The leader scans too.
  const unsigned workers = std::clamp(std::thread::hardware_concurrency(), 2U, 4U) - 1;
  use_workers(connection, workers);
  require_workers(connection, probes[0].face, workers);
  require_true_nearest(connection, faces, probes[0].face);
  report_cost(fmt::format("{}, {} processes", what, workers + 1), "pgvector",
              race_scans(connection, probes));
}

}  // namespace fg
