#include "postgres/gallery/table.h"

#include <set>

#include "postgres/gallery/catalogue.h"

extern "C" {
#include <catalog/pg_class.h>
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

}  // namespace

std::string qualified_name(Oid table) {
  const char* name = call(get_rel_name, table);
  if (name == nullptr) throw not_a_gallery(table);
  return fmt::format("{}.{}", schema_name(call(get_rel_namespace, table)), quoted_name(name));
}

Oid owner_of(Oid table) {
  return call(GetSysCacheOid, RELOID, Anum_pg_class_relowner, table, 0, 0, 0);
}

std::string composed(std::string_view name) { return normalised(name, "NFC"); }

Parameter spellings(std::span<const std::string> names) {
  std::set<std::string> all;
  for (const std::string& name : names) all.insert({name, composed(name), normalised(name, "NFD")});
  return texts_parameter(std::vector(all.begin(), all.end()));
}

Table::Table(Call self, Oid table)
    : oid_(table), name_(qualified_name(table)), extension_schema_(schema_name(own_schema(self))) {}

std::vector<std::string> Table::quoted_columns() const {
  std::vector<std::string> columns;
  read_rows(
      "SELECT attname::text FROM pg_attribute WHERE attrelid = $1 AND attnum > 0 AND NOT "
      "attisdropped ORDER BY attnum",
      {{OIDOID, to_datum(oid_)}},
      [&](const Row& row) { columns.push_back(quoted_name(row.get<std::string_view>(0))); });
  return columns;
}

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

std::string Table::own(std::string_view name) const {
  return fmt::format("{}.{}", extension_schema_, name);
}

std::string Table::sql_for(Operator op) const {
  return fmt::format("OPERATOR({})", own(symbol_of(op)));
}

std::string Table::distance(Operator op) const {
  return fmt::format("feature {} $1::{}", sql_for(op), type_name_of("feature"));
}

}  // namespace fg::pg
