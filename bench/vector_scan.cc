// The nearest ten facevectors without an index, against pgvector's scan of the same numbers.

#include <stdexcept>

#include "clusters.h"
#include "report.h"
#include "suite.h"
#include "tables.h"
#include "wire.h"

namespace fg {
namespace {

constexpr int kRounds = 21;

struct Distance {
  std::string_view name;
  std::string_view symbol;  // the same in both extensions
};
constexpr std::array<Distance, 3> kDistances{{{"L2", "<->"}, {"cosine", "<=>"}, {"L1", "<+>"}}};

struct Side {
  std::string table;
  std::string type;
  std::string (*encode)(std::span<const float>);

  void load(Connection& connection, const Clusters& clusters) const {
    load_table(connection, table, "v " + type, gallery_rows(),
               [&](size_t row) { return encode(clusters.row(row)); });
    prewarm(connection, table);
  }

  std::string nearest(Connection& connection, const Distance& distance,
                      std::span<const float> probe) const {
    const std::string query = fmt::format("SELECT id FROM {} ORDER BY v {} $1::{} LIMIT 10", table,
                                          distance.symbol, type);
    return connection.column(query, {encode(probe)}).at(0);
  }
};

void race_at(Connection& connection, size_t dimensions) {
  const Side ours{"ours", "facevector", binary_facevector};
  const Side peer{"peer", "vector", binary_pgvector};
  const Clusters clusters(dimensions);
  ours.load(connection, clusters);
  peer.load(connection, clusters);

  for (const Distance& distance : kDistances) {
    std::vector<std::string> our_answers;
    std::vector<std::string> peer_answers;
    const auto probe = [&](int round) { return clusters.row(gallery_rows() + round); };
    const Timings timings = race(
        kRounds,
        [&](int round) { our_answers.push_back(ours.nearest(connection, distance, probe(round))); },
        [&](int round) {
          peer_answers.push_back(peer.nearest(connection, distance, probe(round)));
        });
    if (our_answers != peer_answers) throw std::runtime_error("pgvector found other rows");
    report_cost(fmt::format("{} rows of {}, {}", gallery_rows(), dimensions, distance.name),
                "pgvector", timings, 1);
  }
  connection.execute("DROP TABLE ours, peer");
}

}  // namespace

void run_suite(const std::filesystem::path& /*data*/) {
  Connection connection;
  connection.execute(
      "CREATE EXTENSION face_gaussian; CREATE EXTENSION vector;"
      "SET max_parallel_workers_per_gather = 0");
  for (const size_t dimensions : {39, 128, 225}) race_at(connection, dimensions);
}

}  // namespace fg
