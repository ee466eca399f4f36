#include "truth.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "gaussian/face_distance.h"
#include "subspace/vector_distance.h"
#include "wire.h"

namespace fg {
namespace {

// pgvector rounds differently, so it may swap rows that are this close.
constexpr double kTie = 1 + 1e-6;

class Nearest {
 public:
  void offer(double distance, const std::string& id) {
    if (distance > limit()) return;
    const Row row{distance, id};
    rows_.insert(std::ranges::upper_bound(rows_, row), row);
    while (rows_.back().first > limit()) rows_.pop_back();
  }

  std::string line() const {
    std::string ids;
    for (const auto& [distance, id] : rows_) ids += id + " ";
    return ids + "\n";
  }

 private:
  using Row = std::pair<double, std::string>;

  double limit() const {
    return rows_.size() < kNeighbours ? HUGE_VAL : rows_[kNeighbours - 1].first * kTie;
  }

  std::vector<Row> rows_;
};

struct FaceSpace {
  static Face row(const std::string& array) {
    return {Recipe::colour, std::span<const float, kFaceNumbers>(floats_of_array(array))};
  }
  static PreparedFace probe(const std::string& array) { return PreparedFace(row(array)); }
  static double between(const Face& row, const PreparedFace& probe) {
    return distance(Measure::g, row, probe);
  }
};

struct VectorSpace {
  static Vector row(const std::string& array) { return {"", floats_of_array(array)}; }
  static Vector probe(const std::string& array) { return row(array); }
  static double between(const Vector& row, const Vector& probe) {
    return distance(VectorMeasure::euclidean, row, probe);
  }
};

// Batches are small enough to stay in the processor's cache while every probe goes by.
template <class Visit>
void for_each_batch(Workspace& workspace, const Question& question, Visit visit) {
  workspace.execute(
      fmt::format("BEGIN; SET LOCAL synchronize_seqscans = off; SET LOCAL enable_indexscan = off;"
                  "DECLARE ids CURSOR FOR SELECT id FROM {0} WHERE {1};"
                  "DECLARE arrays CURSOR FOR SELECT {2}::real[] FROM {0} WHERE {1}",
                  question.column.table, question.filter, question.column.name));
  for (Ids ids; !(ids = workspace.column("FETCH 256 ids")).empty();) {
    visit(ids, workspace.binary_column("FETCH 256 arrays"));
  }
  workspace.execute("COMMIT");
}

template <class Value>
std::vector<Value> decoded(const std::vector<std::string>& arrays,
                           Value (*decode)(const std::string&)) {
  std::vector<Value> values;
  std::ranges::transform(arrays, std::back_inserter(values), decode);
  return values;
}

// A line of ids for each probe.
template <class Space>
std::string compare_all(Workspace& workspace, const Question& question, Purpose purpose) {
  const auto probes =
      decoded(workspace.binary_column(fmt::format("SELECT probe::real[] FROM ({}) AS chosen",
                                                  probe_query(question.column, purpose))),
              Space::probe);
  std::vector<Nearest> nearest(probes.size());
  for_each_batch(workspace, question, [&](const Ids& ids, const std::vector<std::string>& arrays) {
    const auto rows = decoded(arrays, Space::row);
    for (size_t probe = 0; probe < probes.size(); ++probe) {
      for (size_t row = 0; row < rows.size(); ++row) {
        nearest[probe].offer(Space::between(rows[row], probes[probe]), ids[row]);
      }
    }
  });
  std::string lines;
  for (const Nearest& found : nearest) lines += found.line();
  return lines;
}

std::vector<Ids> parse_lines(const std::string& text) {
  std::vector<Ids> neighbours;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    neighbours.emplace_back(std::istream_iterator<std::string>(words),
                            std::istream_iterator<std::string>());
  }
  return neighbours;
}

}  // namespace

std::vector<Ids> true_neighbours(Workspace& workspace, const Question& question, Purpose purpose) {
  provide_table(workspace, question.column);
  // Columns with one derivation hold the same numbers, and so share their neighbours.
  const std::string name =
      fmt::format("neighbours by {} where {} for purpose {}", question.column.derivation,
                  question.filter, static_cast<int>(purpose));
  const auto compare =
      question.column.type == kFaces.type ? compare_all<FaceSpace> : compare_all<VectorSpace>;
  return parse_lines(workspace.kept(name, [&] { return compare(workspace, question, purpose); }));
}

double recall_of(const Ids& answer, const Ids& truth) {
  const auto found = std::ranges::count_if(
      truth, [&](const std::string& id) { return std::ranges::contains(answer, id); });
  return static_cast<double>(found) / static_cast<double>(std::min(kNeighbours, truth.size()));
}

}  // namespace fg
