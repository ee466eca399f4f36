#pragma once

#include <vector>

#include "postgres/support/memory.h"
#include "search/store.h"

extern "C" {
#include <utils/tuplesort.h>
}

namespace fg::pg::faceknn {

// PostgreSQL's sort, in the current memory context. Call end, unless an error is on its way.
class TupleSorter final : public Sorter {
 public:
  explicit TupleSorter(size_t memory, SortCoordinate coordinate = nullptr);

  void put(const Item& item) override;
  std::optional<Item> next() override;

  // Ends the input. A process that only supplies a parallel sort must call it.
  void sort();
  void end();

 private:
  Tuplesortstate* sort_;
  TupleTableSlot* in_;
  TupleTableSlot* out_;
  bool is_sorted_ = false;
  std::vector<uint8_t> aligned_;
};

}  // namespace fg::pg::faceknn
