#pragma once

#include <span>
#include <string>

#include "connection.h"
#include "gaussian/face.h"

namespace fg {

// The gallery's size, from ROWS in the environment.
size_t gallery_rows();

// Creates a table of `id`, counting from 0, and `column`, whose values come in binary form.
void load_table(Connection& connection, const std::string& table, std::string_view column,
                size_t rows, const std::function<std::string(size_t)>& value_at);

// Creates faces (id, feature facefeature). An id is a position in `faces`.
void load_faces(Connection& connection, std::span<const Face> faces);

// Creates vectors (id, embedding vector(225)), pgvector's table of the same numbers.
void load_vectors(Connection& connection, std::span<const Face> faces);

// Reads a table or an index into shared_buffers, which a scan of a large one never does.
void prewarm(Connection& connection, const std::string& relation);

// Runs a query that takes a probe, and throws unless its plan mentions `step`.
void require_in_plan(Connection& connection, const std::string& query, const std::string& probe,
                     std::string_view step);

}  // namespace fg
