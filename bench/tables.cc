#include "tables.h"

#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

#include "wire.h"

namespace fg {

size_t gallery_rows() {
  const char* rows = std::getenv("ROWS");
  if (rows == nullptr) throw std::runtime_error("ROWS is not set");
  return std::stoul(rows);
}

void load_table(Connection& connection, const std::string& table, std::string_view column,
                size_t rows, const std::function<std::string(size_t)>& value_at) {
  connection.execute(fmt::format("BEGIN; CREATE TABLE {} (id integer, {})", table, column));
  connection.copy_into(table, rows, [&](size_t row) {
    return BinaryRow{binary(static_cast<int32_t>(row)), value_at(row)};
  });
  connection.execute(fmt::format("COMMIT; ANALYZE {}; CHECKPOINT", table));
}

void load_faces(Connection& connection, std::span<const Face> faces) {
  connection.execute("CREATE EXTENSION IF NOT EXISTS face_gaussian");
  load_table(connection, "faces", "feature facefeature", faces.size(),
             [&](size_t row) { return binary_facefeature(faces[row]); });
}

void load_vectors(Connection& connection, std::span<const Face> faces) {
  connection.execute("CREATE EXTENSION IF NOT EXISTS vector");
  load_table(connection, "vectors", "embedding vector(225)", faces.size(),
             [&](size_t row) { return binary_pgvector(faces[row].numbers()); });
}

void prewarm(Connection& connection, const std::string& relation) {
  connection.execute(
      "SET client_min_messages = warning; CREATE EXTENSION IF NOT EXISTS pg_prewarm");
  connection.column("SELECT pg_prewarm($1::text::regclass)", {relation});
}

void require_in_plan(Connection& connection, const std::string& query, const std::string& probe,
                     std::string_view step) {
  for (const std::string& line : connection.column("EXPLAIN ANALYZE " + query, {probe})) {
    if (line.contains(step)) return;
  }
  throw std::runtime_error(fmt::format("no \"{}\" in the plan of {}", step, query));
}

}  // namespace fg
