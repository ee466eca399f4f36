// The functions that add a gallery's rows, and remove them.

#include "postgres/gallery/gallery.h"
#include "postgres/photos/box.h"
#include "postgres/types/stored.h"
#include "subspace/vector.h"

extern "C" {
#include <utils/fmgrprotos.h>
}

namespace fg::pg {
namespace {

std::string name_to_enrol(std::optional<std::string_view> person) {
  if (person && !person->empty() && person->size() <= 1000) return composed(*person);
  throw Error(Fault::argument, "a person's name must have 1 to 1000 bytes");
}

Datum digest_of(Datum bytes) {
  return call(DirectFunctionCall1Coll, sha256_bytea, InvalidOid, bytes);
}

// The owner's own columns, as the JSON object $5 fills them.
struct Extra {
  Extra(const Table& table, std::optional<Datum> jsonb) {
    if (!jsonb) return;
    read_rows("SELECT jsonb_object_keys($1)", {{JSONBOID, jsonb}}, [&](const Row& row) {
      const auto key = row.get<std::string_view>(0);
      if (std::ranges::contains(kOwnColumns, key))
        throw Error(Fault::argument, "extra cannot fill the column \"{}\"", key);
      const std::string column = quoted_name(key);
      const std::string value =
          fmt::format("(SELECT {0} FROM jsonb_to_record($5) AS given ({0} {1}))", column,
                      table.type_name_of(key));
      columns += ", " + column;
      values += ", " + value;
      are_equal +=
          fmt::format(" AND to_jsonb({}) IS NOT DISTINCT FROM to_jsonb({})", column, value);
    });
  }

  static constexpr std::array<std::string_view, 4> kOwnColumns{"person", "source", "digest",
                                                               "feature"};

  std::string columns;
  std::string values;
  std::string are_equal;
};

int64 add_row(Call self, const Table& table, const std::string& person, Datum digest,
              std::optional<std::string_view> source, std::optional<Datum> jsonb,
              const std::function<Feature()>& describe) {
  const Extra extra(table, jsonb);
  const auto run = [&](const std::string& sql, Parameter last) {
    return execute(sql, {text_parameter(person),
                         text_parameter(source),
                         {BYTEAOID, digest},
                         last,
                         {JSONBOID, jsonb}});
  };
  const auto find = [&] {
    return run(fmt::format("SELECT id::bigint FROM {} WHERE {} AND digest = $3{}", table.name(),
                           table.is_any("person", "$4"), extra.are_equal),
               spellings({&person, 1}));
  };
  if (const std::optional<int64> id = find()) return *id;

  const Parameter feature = feature_parameter(self, describe());
  const auto insert = [&](std::string_view on_conflict) {
    const std::optional<int64> id =
        run(fmt::format("INSERT INTO {} (person, source, digest, feature{}) VALUES ($1::{}, $2, "
                        "$3, $4{}) {} RETURNING id::bigint",
                        table.name(), extra.columns, table.type_name_of("person"), extra.values,
                        on_conflict),
            feature);
    if (id) Shards(table).place(*id, person);
    return id;
  };
  if (const std::optional<int64> id = insert("ON CONFLICT DO NOTHING")) return *id;
  // Another connection has just enrolled it. Or the row has gone again, or is someone else's, and
  // then the plain statement gives an id or the true error.
  if (const std::optional<int64> id = find()) return *id;
  if (const std::optional<int64> id = insert("")) return *id;
  throw Error(Fault::value, "a trigger on {} has dropped the row", table.name());
}

int64 enroll(Call self, std::optional<Oid> table, std::optional<std::string_view> person,
             std::optional<PhotoArgument> photo, std::optional<std::string_view> source,
             std::optional<Datum> extra, const std::optional<Box>& face) {
  const Gallery gallery(self, table);
  const std::string name = name_to_enrol(person);
  if (!photo) throw Error(Fault::null, "the photo is NULL");
  return add_row(self, gallery.table(), name, digest_of(photo->within_limit()), source, extra,
                 [&] { return portrait_of(gallery.settings(), *photo, face).feature; });
}

int64 enroll_vector(Call self, std::optional<Oid> table, std::optional<std::string_view> person,
                    std::optional<VectorView> embedding, std::optional<std::string_view> source,
                    std::optional<Datum> extra) {
  const Gallery gallery(self, table);
  const std::string name = name_to_enrol(person);
  if (!embedding) throw Error(Fault::null, "the embedding is NULL");
  const Vector vector = adopted(gallery.settings(), *embedding);
  return add_row(self, gallery.table(), name, digest_of(to_datum<Bytes>(to_wire(vector))), source,
                 extra, [&] { return Feature(vector); });
}

int64 forget(Call self, std::optional<Oid> table, std::optional<std::string_view> person) {
  const Gallery gallery(self, table);
  if (!person) return 0;
  const std::string name(*person);
  return execute(fmt::format(
                     "WITH gone AS (DELETE FROM {} WHERE {} RETURNING 1) SELECT count(*) FROM gone",
                     gallery.table().name(), gallery.table().is_any("person", "$1")),
                 {spellings({&name, 1})})
      .value();
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_enroll, enroll);
FG_FUNCTION(face_enroll_vector, enroll_vector);
FG_FUNCTION(face_forget, forget);
