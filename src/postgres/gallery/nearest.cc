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
  const auto search = [&](const std::string& from, size_t part, std::string_view limit) {
    return fmt::format(
        "(SELECT id, person, {} AS distance, {} AS part FROM {} WHERE {} ORDER BY 3 LIMIT {})",
        distance, part, from, condition, limit);
  };

  std::string found = search(table.name(), 0, "$2");
  if (const std::optional<Oid> reader = seals ? shards.reader_of_parts() : std::nullopt) {
    reader_ = *reader;
    std::vector<std::string> searches;
    for (const Oid part : shards.parts())
      searches.push_back(
          search("ONLY " + qualified_name(part), searches.size(), searches.empty() ? "$2" : "$3"));
    shards_ = std::max<int64>(std::ssize(searches) - 1, 1);
    found = fmt::format(R"((
        WITH found AS MATERIALIZED ({}), best AS (SELECT * FROM found ORDER BY distance LIMIT $2)
        SELECT * FROM best WHERE $3 = $2 OR NOT EXISTS (SELECT FROM best WHERE part > 0 GROUP BY part HAVING count(*) = $3)))",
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

// Each row brings its feature along, so a shard is first asked for no more than twice its share. If
// all of one's rows are among the best, it may have more, and the query gives nothing.
void Nearest::find(Parameter probe, int64 k, const Visit& visit) const {
  constexpr int64 kSpareRows = 16;
  if (!keys_.empty()) probe = sealed(probe);
  const AsUser as_reader(reader_);
  const auto ask_each_for = [&](int64 rows) {
    bool has_found = false;
    read_rows(query_, {probe, {INT8OID, to_datum(k)}, {INT8OID, to_datum(rows)}},
              [&](const Row& row) {
                has_found = true;
                visit(row);
              });
    return has_found;
  };
  const int64 share = 2 * k / shards_ + kSpareRows;
  if (share >= k || !ask_each_for(share)) ask_each_for(k);
}

}  // namespace fg::pg
