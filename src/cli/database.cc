#include "cli/database.h"

#include <fmt/core.h>

#include <random>
#include <thread>

#include "base/scoped_value.h"

namespace fg {

std::string quoted_name(std::string_view name) {
  std::string quoted = "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

Database::Database(const ConnectionOptions& options) : session_(options) {
  const Rows schemas = session_.query(
      "SELECT extnamespace::regnamespace FROM pg_catalog.pg_extension WHERE extname = "
      "'face_gaussian'");
  if (schemas.empty())
    throw refusal("face_gaussian is not installed in this database",
                  "Run CREATE EXTENSION face_gaussian.");
  schema_ = schemas[0][0];
}

void Database::transaction(const std::function<void()>& work) {
  constexpr int kMostTries = 100;
  if (is_in_transaction_) return work();
  const ScopedValue<bool> inside(is_in_transaction_, true);
  for (int tries = 1;; ++tries) {
    session_.execute(fmt::format(
        "BEGIN; SET LOCAL search_path = pg_catalog, {}, pg_temp; SET LOCAL jit = off", schema_));
    try {
      work();
      return session_.execute("COMMIT");
    } catch (const DatabaseError& error) {
      session_.roll_back();
      if (!error.is_conflict() || tries == kMostTries) throw;
    } catch (...) {
      session_.roll_back();
      throw;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(std::random_device()() % (10 * tries)));
  }
}

Database::Rows Database::query(const std::string& sql, const Session::Row& parameters) {
  Rows rows;
  transaction([&] { rows = session_.query(sql, parameters); });
  return rows;
}

Json Database::rows_as_json(const std::string& sql, const Session::Row& parameters) {
  return Json::parse(
      value("SELECT coalesce(json_agg(answer), '[]') FROM (" + sql + ") AS answer", parameters));
}

void Database::execute(const std::string& sql) {
  transaction([&] { session_.execute(sql); });
}

// Failing the text itself, it is folded as in SQL.
std::optional<Database::Table> Database::find_table(const std::string& name) {
  const Rows found = session_.query(R"(
      SELECT pg_class.oid, quote_ident(nspname), relname FROM pg_catalog.pg_class JOIN pg_catalog.pg_namespace ON pg_namespace.oid = relnamespace
      WHERE nspname || '.' || relname IN ($1::text, lower($1::text)) OR relname IN ($1::text, lower($1::text)) AND pg_table_is_visible(pg_class.oid)
      ORDER BY $1::text NOT IN (relname, nspname || '.' || relname), relname = $1::text LIMIT 1)",
                                    {name}, Session::Format::binary);
  if (found.empty()) return std::nullopt;
  return Table{found[0][0], found[0][1], found[0][2]};
}

// Up to a first dot, it is a schema's name.
std::string Database::table_to_make(const std::string& name) {
  const size_t dot = name.find('.');
  const std::string quoted = dot == std::string::npos ? quoted_name(name)
                                                      : quoted_name(name.substr(0, dot)) + "." +
                                                            quoted_name(name.substr(dot + 1));
  return session_.query(fmt::format("SELECT {}.face_gallery_table($1::text)", schema_),
                        {quoted})[0][0];
}

// No other encoding has accents of their own.
std::string Database::composed(const std::string& text) const {
  return session_.setting("server_encoding") == "UTF8" ? fmt::format("normalize({})", text) : text;
}

}  // namespace fg
