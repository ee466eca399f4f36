#pragma once

#include <functional>
#include <optional>

#include "search/shortlist.h"

namespace fg {

// An index's rows, with their bounds for one query. A row that the query can see must come with the
// same bound each time that it is read.
class RowSource {
 public:
  class Batch {
   public:
    // NaN for a row that is left out, and infinity for a NULL distance.
    std::span<const float> bounds;

    template <class Take>
    void for_each_up_to(float limit, Take take) const {
      for (size_t slot = 0; slot < bounds.size(); ++slot) {
        if (!(bounds[slot] <= limit)) continue;
        if (const auto found = row(slot)) take(Candidate{bounds[slot], 0, *found});
      }
    }

   protected:
    ~Batch() = default;

    // Nothing for a free slot.
    virtual std::optional<uint64_t> row(size_t slot) const = 0;
  };
  using Visit = std::function<void(const Batch&)>;

  // Is given a page, and a cheap guess at how near its nearest row is.
  using Glance = std::function<void(uint32_t page, float estimate)>;

  virtual ~RowSource() = default;

  virtual void read_all(const Visit& visit) = 0;

  // The rows that are in no list.
  virtual void read_loose(const Visit& visit) = 0;

  // 0 if the lists are of no use to this query.
  virtual size_t lists() = 0;

  // These go through the pages of the lists from `first` to before `end`, nearest centre first.
  virtual void read_lists(size_t first, size_t end, const Visit& visit) = 0;
  virtual void glance_at_lists(size_t first, size_t end, const Glance& glance) = 0;
  virtual bool can_glance() const = 0;

  // Visits each once, in order.
  virtual void read_pages(std::span<const uint32_t> pages, const Visit& visit) = 0;
};

}  // namespace fg
