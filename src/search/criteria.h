#pragma once

#include <vector>

#include "search/query.h"

namespace fg {

// A row of another kind than the probe comes first. It is an error only if the host does not drop
// it.
inline constexpr float kForeign = -HUGE_VALF;

// What a scan asks for.
class Criteria {
 public:
  struct Condition {
    Query query;
    double radius;
  };

  // With no query, every row is as near as any other. `cut_off` is a radius about the same probe.
  explicit Criteria(std::optional<Query> query, std::optional<double> cut_off = {},
                    std::vector<Condition> conditions = {});

  const std::optional<Query>& query() const { return query_; }
  bool has_conditions() const { return has_conditions_; }

  // Above the bound of every row that is wanted.
  float cut_off() const { return cut_off_; }

  // Infinite if a condition rules the row out.
  float bound(const KeyView& key) const;

 private:
  std::optional<Query> query_;
  bool has_conditions_;
  float cut_off_;
  std::vector<Condition> conditions_;
};

}  // namespace fg
