#include "postgres/gallery/nearest.h"

#include "gaussian/forms.h"
#include "postgres/gallery/catalogue.h"
#include "postgres/types/search.h"

namespace fg::pg {

// postgres_fdw sends a LIMIT only to a table that is named by itself. And under an ORDER BY the
// shards would be asked in turn, which MATERIALIZED prevents.
Nearest::Nearest(Call self, const Table& table, Operator op, std::string_view condition)
    : op_(op),
      type_(table.type_name_of("feature")),
      has_faces_(table.type_of("feature") == own_type(self, "facefeature")) {
  const Shards shards(table);
  const bool seals = !shards.is_empty() &&
                     (has_faces_ || table.type_of("feature") == own_type(self, "facevector"));
  // The subquery keeps it a parameter, and so out of the remote statement's text.
  const std::string distance =
      seals ? fmt::format("feature {} (SELECT $1)", table.sql_for(Operator::sealed))
            : table.distance(op);
  const auto search = [&](const std::string& from) {
    return fmt::format("(SELECT id, person, {} AS distance FROM {} WHERE {} ORDER BY 3 LIMIT $2)",
                       distance, from, condition);
  };

  std::string found = search(table.name());
  if (const std::optional<Oid> reader = seals ? shards.reader_of_parts() : std::nullopt) {
    reader_ = *reader;
    std::vector<std::string> searches;
    for (const Oid part : shards.parts())
      searches.push_back(search("ONLY " + qualified_name(part)));
    found = fmt::format(
        "(WITH found AS MATERIALIZED ({}) SELECT * FROM found ORDER BY distance LIMIT $2)",
        fmt::join(searches, " UNION ALL "));
  }
  query_ = fmt::format(
      "SELECT id::bigint, person::text, distance FROM {} AS nearest ORDER BY distance + 0, 1",
      found);
  if (!seals) return;
  const AsUser as_reader(reader_);
  keys_ = shards.keys();
}

// The cast is made with the caller's rights.
Parameter Nearest::sealed(Parameter probe) const {
  std::vector<uint8_t> bytes;
  read_rows(fmt::format("SELECT $1::{}", type_), {probe}, [&](const Row& row) {
    bytes = has_faces_ ? to_wire(row.get<Face>(0)) : to_wire(row.get<VectorView>(0));
  });
  return {BYTEAOID, seal(op_, recall_setting, bytes, keys_)};
}

void Nearest::find(Parameter probe, int64 k, const Visit& visit) const {
  if (!keys_.empty()) probe = sealed(probe);
  const AsUser as_reader(reader_);
  read_rows(query_, {probe, {INT8OID, to_datum(k)}}, visit);
}

}  // namespace fg::pg
