#pragma once

#include "postgres/gallery/shards.h"

namespace fg::pg {

// Searches a table for the rows that are nearest to a probe, on all of its shards at once.
class Nearest {
 public:
  Nearest(Call self, const Table& table, Operator op, std::string_view condition);

  // Visits id, person and distance, in order. A probe is of any type that casts to the features'.
  void find(Parameter probe, int64 k, const Visit& visit) const;

 private:
  Parameter sealed(Parameter probe) const;

  Operator op_;
  std::string type_;
  bool has_faces_;
  Oid reader_ = InvalidOid;
  int64 shards_ = 1;
  std::vector<SealingKey> keys_;  // of the shards
  std::string query_;
};

}  // namespace fg::pg
