#include "postgres/gallery/table.h"

#include <set>

#include "postgres/gallery/catalogue.h"

extern "C" {
#include <catalog/pg_class.h>
#include <catalog/pg_inherits.h>
#include <catalog/pg_operator.h>
#include <mb/pg_wchar.h>
#include <utils/fmgrprotos.h>
#include <utils/typcache.h>
}

namespace fg::pg {
namespace {

std::string normalised(std::string_view text, std::string_view form) {
  // No other encoding has accents of their own.
  if (GetDatabaseEncoding() != PG_UTF8) return std::string(text);
  return std::string(
      Sql<std::string_view>::from(call(DirectFunctionCall2Coll, unicode_normalize_func, InvalidOid,
                                       to_datum(text), to_datum(form))));
}

std::string schema_name(Oid schema) { return quoted_name(call(get_namespace_name, schema)); }

std::string qualified_name(Oid table) {
  const char* name = call(get_rel_name, table);
  if (name == nullptr) throw not_a_gallery(table);
  return fmt::format("{}.{}", schema_name(call(get_rel_namespace, table)), quoted_name(name));
}

}  // namespace

std::string composed(std::string_view name) { return normalised(name, "NFC"); }

Parameter spellings(std::span<const std::string> names) {
  std::set<std::string> all;
  for (const std::string& name : names) all.insert({name, composed(name), normalised(name, "NFD")});
  return texts_parameter(std::vector(all.begin(), all.end()));
}

Table::Table(Call self, Oid table)
    : oid_(table), name_(qualified_name(table)), extension_schema_(schema_name(own_schema(self))) {}

Oid Table::type_of(std::string_view column) const {
  const AttrNumber number = call(get_attnum, oid_, to_cstring(column));
  if (number <= 0) throw Error(Fault::no_column, "{} has no column \"{}\"", name_, column);
  return call(getBaseType, call(get_atttype, oid_, number));
}

// With no length, to which a cast would cut a text.
std::string Table::type_name_of(std::string_view column) const {
  return call(format_type_extended, type_of(column), -1,
              FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY);
}

std::string Table::is_any(std::string_view column, std::string_view texts) const {
  const Oid equality = call(lookup_type_cache, type_of(column), TYPECACHE_EQ_OPR)->eq_opr;
  if (equality == InvalidOid)
    throw Error(Fault::argument, "the column \"{}\" has no equality", column);
  const Oid schema =
      call(GetSysCacheOid, OPEROID, Anum_pg_operator_oprnamespace, equality, 0, 0, 0);
  return fmt::format("{} OPERATOR({}.{}) ANY ({}::{}[])", quoted_name(column), schema_name(schema),
                     call(get_opname, equality), texts, type_name_of(column));
}

std::string Table::condition_for(std::optional<Datum> jsonb) const {
  std::string condition = "true";
  if (!jsonb) return condition;
  read_rows(R"(
      SELECT key, texts::text, array_position(texts, NULL) IS NOT NULL FROM jsonb_each($1), LATERAL (
        SELECT ARRAY(SELECT jsonb_array_elements_text('[]' || value))) AS listed (texts))",
            {{JSONBOID, jsonb}}, [&](const Row& row) {
              const auto column = row.get<std::string_view>(0);
              condition += fmt::format(
                  " AND ({}{})", is_any(column, quoted_text(row.get<std::string_view>(1))),
                  row.get<bool>(2) ? fmt::format(" OR {} IS NULL", quoted_name(column)) : "");
            });
  return condition;
}

std::string Table::distance_operator(bool by_angle) const {
  return fmt::format("OPERATOR({}.{})", extension_schema_, by_angle ? "<=>" : "<->");
}

std::string Table::distance(bool by_angle) const {
  return fmt::format("feature {} $1::{}", distance_operator(by_angle), type_name_of("feature"));
}

// postgres_fdw sends a LIMIT only to a table that is named by itself. And under an ORDER BY the
// shards would be asked in turn, which MATERIALIZED prevents.
std::string Table::nearest(bool by_angle, std::string_view condition) const {
  const auto branch = [&](const std::string& table) {
    return fmt::format("(SELECT id, person, {} AS distance FROM {} WHERE {} ORDER BY 3 LIMIT $2)",
                       distance(by_angle), table, condition);
  };
  const List* parts = call(find_all_inheritors, oid_, AccessShareLock, nullptr);
  std::vector<std::string> branches;
  bool is_sharded = false;
  for (int i = 0; i < list_length(parts); ++i) {
    branches.push_back(branch("ONLY " + qualified_name(list_nth_oid(parts, i))));
    is_sharded |= call(get_rel_relkind, list_nth_oid(parts, i)) == RELKIND_FOREIGN_TABLE;
  }
  if (!is_sharded) return branch(name_);
  return fmt::format(
      "(WITH found AS MATERIALIZED ({}) SELECT * FROM found ORDER BY distance LIMIT $2)",
      fmt::join(branches, " UNION ALL "));
}

}  // namespace fg::pg
