#pragma once

#include <string>
#include <vector>

#include "postgres/gallery/query.h"

namespace fg::pg {

// The same text with its accents composed, as they are typed.
std::string composed(std::string_view name);

// Every way in which these names may be stored.
Parameter spellings(std::span<const std::string> names);

// A table of id, person and feature, and the SQL that reads it. Each column is compared by its own
// type and collation, since owners change them.
class Table {
 public:
  Table(Call self, Oid table);

  Oid oid() const { return oid_; }
  const std::string& name() const { return name_; }

  // Throws if there is none.
  Oid type_of(std::string_view column) const;
  std::string type_name_of(std::string_view column) const;

  // Whether the column equals one of the text[] that the SQL `texts` gives.
  std::string is_any(std::string_view column, std::string_view texts) const;

  // Whether a row has a JSON object's values, or one of them where they are a list.
  std::string condition_for(std::optional<Datum> jsonb) const;

  std::string distance_operator(bool by_angle) const;

  // A row's distance from $1.
  std::string distance(bool by_angle) const;

  // The id, person and distance of the $2 nearest rows, on all shards at once.
  std::string nearest(bool by_angle, std::string_view condition) const;

 private:
  Oid oid_;
  std::string name_;
  std::string extension_schema_;
};

}  // namespace fg::pg
