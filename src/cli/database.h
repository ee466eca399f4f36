#pragma once

#include <functional>
#include <optional>

#include "cli/json.h"
#include "cli/session.h"

namespace fg {

// A connection whose queries can name the extension's functions. It sets nothing beyond a
// transaction, so it may be a pool's.
class Database {
 public:
  using Rows = std::vector<Session::Row>;

  struct Table {
    std::string oid;     // in binary form
    std::string schema;  // quoted
    std::string name;    // plain
  };

  explicit Database(const ConnectionOptions& options);

  // It is run again after a serialisation failure or a deadlock. One inside another is part of it.
  void transaction(const std::function<void()>& work);

  // Each is a transaction.
  Rows query(const std::string& sql, const Session::Row& parameters = {});
  Json rows_as_json(const std::string& sql, const Session::Row& parameters = {});
  void execute(const std::string& sql);
  std::string value(const std::string& sql, const Session::Row& parameters = {}) {
    return query(sql, parameters).at(0).at(0);
  }

  // A name is plain text, perhaps after a schema and a dot. These go by the user's own search_path,
  // so they cannot be part of a transaction.
  std::optional<Table> find_table(const std::string& name);
  std::string table_to_make(const std::string& name);

  std::string default_model() { return value("SELECT name FROM face_models() WHERE is_default"); }

  // The SQL for a text with its accents composed, as they are typed.
  std::string composed(const std::string& text) const;

 private:
  Session session_;
  std::string schema_;
  bool is_in_transaction_ = false;
};

std::string quoted_name(std::string_view name);

// What the user asked for cannot be done.
inline DatabaseError refusal(const std::string& message, const std::string& hint = "") {
  return {message, "", hint};
}

}  // namespace fg
