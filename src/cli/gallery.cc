#include "cli/gallery.h"

#include <fmt/core.h>

namespace fg {

// Up to a first dot, it is a schema's name.
constexpr auto kQuotedName = R"(CASE WHEN strpos($1::text, '.') = 0 THEN quote_ident($1::text)
  ELSE quote_ident(split_part($1::text, '.', 1)) || '.' || quote_ident(substr($1::text, strpos($1::text, '.') + 1)) END)";

Gallery::Gallery(const ConnectionOptions& options, const std::string& name,
                 const std::string& method)
    : session_(options) {
  const auto schemas = session_.query(
      "SELECT extnamespace::regnamespace FROM pg_catalog.pg_extension WHERE extname = "
      "'face_gaussian'");
  if (schemas.empty())
    throw DatabaseError("face_gaussian is not installed in this database", "",
                        "Run CREATE EXTENSION face_gaussian.");
  const std::string& schema = schemas[0][0];

  // The name is plain text, perhaps after a schema and a dot. Failing that, it is folded as in SQL.
  auto found = session_.query(R"(
      SELECT pg_class.oid::regclass FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
      WHERE nspname || '.' || relname IN ($1::text, lower($1::text)) OR relname IN ($1::text, lower($1::text)) AND pg_table_is_visible(pg_class.oid)
      ORDER BY $1::text NOT IN (relname, nspname || '.' || relname), relname = $1::text LIMIT 1)",
                              {name}, Session::Format::binary);
  if (found.empty() && !method.empty()) {
    found =
        session_.query(fmt::format("SELECT {}.face_create_gallery({}, $2)", schema, kQuotedName),
                       {name, method}, Session::Format::binary);
  }
  if (found.empty()) {
    throw DatabaseError(fmt::format("there is no gallery \"{}\"", name), "",
                        "Make it with pg_face enroll --create METHOD, or face_create_gallery.");
  }
  oid_ = found[0][0];
  session_.execute(fmt::format("SET search_path = pg_catalog, {}", schema));
  const Session::Row about =
      query("SELECT $1::regclass, method FROM face_configure($1::regclass)").at(0);
  table_ = about[0];
  if (!method.empty() && method != about[1]) {
    throw DatabaseError(
        fmt::format(R"(gallery "{}" has the method "{}", not "{}")", name, about[1], method), "",
        "");
  }
}

std::vector<Session::Row> Gallery::query(const std::string& sql, Session::Row parameters) {
  parameters.insert(parameters.begin(), oid_);
  return session_.query(sql, parameters);
}

}  // namespace fg
