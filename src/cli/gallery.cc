#include "cli/gallery.h"

#include <fmt/core.h>

#include "cli/wire.h"

namespace fg {
namespace {

Gallery described(Database& database, const std::string& table) {
  const Session::Row about = database
                                 .query(R"(
      SELECT attrelid::bigint, method, quote_literal(method), atttypid = 'facefeature'::regtype,
             method IN (SELECT name FROM face_models() WHERE installed)
      FROM face_configure($1::text::regclass), pg_attribute WHERE attrelid = $1::text::regclass AND attname = 'feature')",
                                        {table})
                                 .at(0);
  Gallery gallery{binary(static_cast<uint32_t>(std::stoul(about[0]))), table, about[1], ""};
  if (about[3] == "t") {
    gallery.faces_of = fmt::format("SELECT box, feature FROM face_detect(image, {})", about[2]);
  } else if (about[4] == "t") {
    gallery.faces_of = fmt::format(
        "SELECT box, embedding FROM face_embed_all(image, {}) "
        "WHERE facevector_prefix(embedding) = facevector_prefix(photo.feature)",
        about[2]);
  }
  return gallery;
}

}  // namespace

Gallery Gallery::open(Database& database, const std::string& name, const std::string& method) {
  const std::optional<Database::Table> found = database.find_table(name);
  if (!found && !method.empty()) return create(database, database.table_to_make(name), method);
  if (!found) {
    throw refusal(fmt::format("there is no gallery \"{}\"", name),
                  "Make it with pg_face enroll --create METHOD, or face_create_gallery.");
  }
  Gallery gallery = described(database, found->schema + "." + quoted_name(found->name));
  if (!method.empty() && method != gallery.method)
    throw refusal(
        fmt::format(R"(gallery "{}" has the method "{}", not "{}")", name, gallery.method, method));
  return gallery;
}

std::optional<Gallery> Gallery::at(Database& database, const std::string& table) {
  if (database.value("SELECT to_regclass($1::text)", {table}).empty()) return std::nullopt;
  return described(database, table);
}

Gallery Gallery::create(Database& database, const std::string& table, const std::string& method) {
  database.query("SELECT face_create_gallery($1::text, $2::text)", {table, method});
  return described(database, table);
}

std::string Gallery::box_in(std::string_view image) const {
  if (faces_of.empty()) return "NULL::box";
  return fmt::format(
      "(SELECT box FROM (SELECT {} AS image) AS given, LATERAL ({}) AS found (box, feature) "
      "ORDER BY found.feature <-> photo.feature LIMIT 1)",
      image, faces_of);
}

}  // namespace fg
