#include "search/clusters.h"

#include <numeric>

#include "base/cancel.h"
#include "base/error.h"
#include "search/sieves.h"

namespace fg {
namespace {

class Groups {
 public:
  explicit Groups(size_t rows) : parents_(rows) { std::ranges::iota(parents_, 0); }

  // The first row of its group.
  size_t leader_of(size_t row) {
    while (parents_[row] != row) row = parents_[row] = parents_[parents_[row]];
    return row;
  }

  void join(size_t a, size_t b) {
    const auto [first, second] = std::minmax({leader_of(a), leader_of(b)});
    parents_[second] = first;
  }

 private:
  std::vector<size_t> parents_;
};

template <class Value>
struct Run {
  std::vector<Value> values;
  std::vector<size_t> rows;
  size_t end = 0;  // the first row that was not read
};

size_t bytes_of(const Face& /*face*/) { return 2 * sizeof(Face); }
size_t bytes_of(const Vector& vector) {
  return 2 * (sizeof(Vector) + vector.numbers.size() * sizeof(float));
}

void require_alike(const Face& a, const Face& b) { require_same_recipe(a.recipe(), b.recipe()); }
void require_alike(const Vector& a, const Vector& b) { require_comparable(a, b); }

template <class Value>
class Clustering {
 public:
  Clustering(size_t rows, const ReadRow<Value>& read, double radius)
      : read_(read), radius_(radius), groups_(rows), has_value_(rows) {}

  // Holds a run of rows in memory, and takes it and all later rows past it.
  void link_all(double memory) {
    constexpr double kBatchBytes = 1 << 19;
    for (Run<Value> held; held.end < has_value_.size();) {
      held = read_run(std::exchange(held, {}).end, memory);
      if (held.values.empty()) return;
      const Sieve<Value> sieve(held.values, radius_);
      constexpr size_t kBatch = 256;
      for (size_t first = 0; first < held.values.size(); first += kBatch) {
        const size_t count = std::min(kBatch, held.values.size() - first);
        link(sieve, held, first + count, std::span(held.values).subspan(first, count),
             &held.rows[first]);
      }
      for (size_t next = held.end; next < has_value_.size();) {
        const Run<Value> batch = read_run(next, kBatchBytes);
        link(sieve, held, held.values.size(), batch.values, batch.rows.data());
        next = batch.end;
      }
    }
  }

  std::vector<int32_t> numbers(int least_size) {
    std::vector<int32_t> numbers(has_value_.size());
    for (size_t row = 0; row < numbers.size(); ++row)
      numbers[groups_.leader_of(row)] += has_value_[row] ? 1 : 0;
    // A leader comes first, and its size gives way to its number.
    int32_t count = 0;
    for (size_t row = 0; row < numbers.size(); ++row) {
      const size_t leader = groups_.leader_of(row);
      if (leader != row) {
        numbers[row] = numbers[leader];
      } else {
        numbers[row] = numbers[row] >= least_size ? ++count : 0;
      }
    }
    return numbers;
  }

 private:
  Run<Value> read_run(size_t first, double memory) {
    Run<Value> run;
    for (run.end = first; run.end < has_value_.size() && memory > 0; ++run.end) {
      std::optional<Value> value = read_(run.end);
      if (!value) continue;
      if (!example_) example_ = value;
      require_alike(*example_, *value);
      has_value_[run.end] = true;
      memory -= static_cast<double>(bytes_of(*value));
      run.values.push_back(*std::move(value));
      run.rows.push_back(run.end);
    }
    return run;
  }

  void link(const Sieve<Value>& sieve, const Run<Value>& held, size_t count,
            std::span<const Value> probes, const size_t* rows) {
    sieve.find_pairs(
        probes, count,
        [&](size_t probe, size_t i) {
          return groups_.leader_of(rows[probe]) != groups_.leader_of(held.rows[i]);
        },
        [&](size_t probe, size_t i) { groups_.join(rows[probe], held.rows[i]); });
  }

  const ReadRow<Value>& read_;
  double radius_;
  Groups groups_;
  std::vector<bool> has_value_;
  std::optional<Value> example_;
};

}  // namespace

template <class Value>
std::vector<int32_t> find_clusters(size_t rows, const ReadRow<Value>& read,
                                   const ClusterOptions& options) {
  if (!(options.radius >= 0))
    throw Error(Fault::argument, "radius must be at least 0, not {}", options.radius);
  if (options.least_size < 1)
    throw Error(Fault::argument, "min_faces must be at least 1, not {}", options.least_size);
  Clustering<Value> clustering(rows, read, options.radius);
  clustering.link_all(options.memory);
  return clustering.numbers(options.least_size);
}

template std::vector<int32_t> find_clusters(size_t, const ReadRow<Face>&, const ClusterOptions&);
template std::vector<int32_t> find_clusters(size_t, const ReadRow<Vector>&, const ClusterOptions&);

}  // namespace fg
