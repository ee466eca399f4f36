#include "tables.h"

#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

#include "wire.h"

namespace fg {
namespace {

void load(Connection& connection, const std::string& table, std::string_view column,
          std::span<const Face> faces, std::string (*encode)(const Face&)) {
  connection.execute(fmt::format("BEGIN; CREATE TABLE {} (id integer, {})", table, column));
  connection.copy_into(table, faces.size(), [&](size_t row) {
    return BinaryRow{binary(static_cast<int32_t>(row)), encode(faces[row])};
  });
  connection.execute(fmt::format("COMMIT; ANALYZE {}; CHECKPOINT", table));
}

}  // namespace

size_t gallery_rows() {
  const char* rows = std::getenv("ROWS");
  if (rows == nullptr) throw std::runtime_error("ROWS is not set");
  return std::stoul(rows);
}

void load_faces(Connection& connection, std::span<const Face> faces) {
  connection.execute("CREATE EXTENSION IF NOT EXISTS face_gaussian");
  load(connection, "faces", "feature facefeature", faces, binary_facefeature);
}

void load_vectors(Connection& connection, std::span<const Face> faces) {
  connection.execute("CREATE EXTENSION IF NOT EXISTS vector");
  load(connection, "vectors", "embedding vector(225)", faces,
       [](const Face& face) { return binary_pgvector(face.numbers()); });
}

void prewarm(Connection& connection, const std::string& relation) {
  connection.execute(
      "SET client_min_messages = warning; CREATE EXTENSION IF NOT EXISTS pg_prewarm");
  connection.column("SELECT pg_prewarm($1::text::regclass)", {relation});
}

}  // namespace fg
