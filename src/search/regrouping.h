#pragma once

#include "search/build.h"
#include "search/upkeep.h"

namespace fg {

// Copies a generation's keys into a new one, while rows are being added. None may be removed.
class Regrouping {
 public:
  explicit Regrouping(Generation old) : old_(std::move(old)) {}

  void build(Store& store, Sorter& sorter, size_t memory);

  // Copies what has been added since. Writers are kept out only briefly at a time, and the last
  // time until `finish` has run.
  void catch_up(Generation next, const Exclusively& exclusively,
                const std::function<void()>& finish);

 private:
  // Those that it has not read before.
  void read_new_rows(const VisitRow& visit);

  Generation old_;
  std::vector<RowMask> seen_;
  Counts read_;
};

}  // namespace fg
