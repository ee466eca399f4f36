#include "workspace.h"

#include <fmt/core.h>

namespace fg {

Workspace::Workspace(std::string schema) : schema_(std::move(schema)) {
  reset_settings();
  // Two runs on one gallery would hide each other's indexes.
  column("SELECT pg_advisory_lock(hashtext($1))", {schema_});
  for (const char* extension : {"face_gaussian", "vector", "pageinspect", "pg_buffercache"}) {
    execute(fmt::format("CREATE EXTENSION IF NOT EXISTS {} SCHEMA public", extension));
  }
  execute("CREATE SCHEMA IF NOT EXISTS " + schema_);
  execute("CREATE TABLE IF NOT EXISTS kept (name text PRIMARY KEY, value text)");
}

void Workspace::reset_settings() {
  execute("RESET ALL; SET client_min_messages = warning; SET search_path = " + schema_ +
          ", public");
}

bool Workspace::has(std::string_view relation) {
  return value(fmt::format("SELECT to_regclass('{}.{}') IS NOT NULL", schema_, relation)) == "t";
}

void Workspace::drop_if_there(std::string_view kind, std::string_view relation) {
  execute(fmt::format("DROP {} IF EXISTS {}.{}", kind, schema_, relation));
}

std::string Workspace::kept(const std::string& name, const std::function<std::string()>& compute) {
  const auto found = column("SELECT value FROM kept WHERE name = $1", {name});
  if (!found.empty()) return found[0];
  return column("INSERT INTO kept VALUES ($1, $2) RETURNING value", {name, compute()}).at(0);
}

void Workspace::forget(const std::string& name) {
  column("DELETE FROM kept WHERE name = $1", {name});
}

}  // namespace fg
