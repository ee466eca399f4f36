#pragma once

#include <string>
#include <vector>

#include "postgres/gallery/query.h"
#include "search/operator.h"

namespace fg::pg {

std::string qualified_name(Oid table);
Oid owner_of(Oid table);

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

  std::vector<std::string> quoted_columns() const;

  // Throws if there is none.
  Oid type_of(std::string_view column) const;
  std::string type_name_of(std::string_view column) const;

  // Whether the column equals one of the text[] that the SQL `texts` gives.
  std::string is_any(std::string_view column, std::string_view texts) const;

  // Whether a row has a JSON object's values, or one of them where they are a list.
  std::string condition_for(std::optional<Datum> jsonb) const;

  // The full name of one of the extension's objects.
  std::string own(std::string_view name) const;
  std::string sql_for(Operator op) const;

  // A row's distance from $1.
  std::string distance(Operator op) const;

 private:
  Oid oid_;
  std::string name_;
  std::string extension_schema_;
};

}  // namespace fg::pg
