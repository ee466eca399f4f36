#pragma once

// Two ways to share the reading of all lists: among processes, and among probes.

#include <map>
#include <string>

#include "base/scoped_value.h"
#include "postgres/faceknn/method.h"
#include "search/tally.h"

namespace fg::pg::faceknn {

// A search with one probe, and no condition but a radius about it.
struct PlainSearch {
  Relation index;
  Operator op;
  std::string probe;  // a whole datum
  std::optional<double> cut_off;

  Criteria criteria_for(std::string_view datum) const;
};

struct SweepRequest {
  const PlainSearch& search;
  const Pages& pages;
  const Generation& generation;
  const Limits& limits;
};

// False if it is not worth any workers, or may have none.
bool sweep_in_parallel(const SweepRequest& request, std::span<const uint32_t> lists, Tally& tally);

// While it lives, the first search for one of these probes sweeps for the next ones too. They must
// all be of one type, and be searched for under one snapshot.
class ExpectedProbes {
 public:
  explicit ExpectedProbes(std::span<const Datum> probes);

  // False if the probe is not expected.
  static bool sweep(const SweepRequest& request, Tally& tally);

 private:
  struct Swept {
    uint32 generation;
    Operator op;
    std::optional<double> cut_off;
    std::map<size_t, Pool<Slot>> pools;
  };

  Swept sweep_from(size_t first, const SweepRequest& request, size_t count) const;

  static inline ExpectedProbes* current_ = nullptr;

  std::vector<std::string> probes_;
  std::map<std::string_view, size_t> places_;
  std::map<uint64, Swept> by_index_;
  ScopedValue<ExpectedProbes*> scope_{current_, this};
};

}  // namespace fg::pg::faceknn
