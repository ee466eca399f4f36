#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "connection.h"

namespace fg {

// A connection to the schema that holds one gallery and all that is made from it. Whatever is slow
// to make stays there, so a later run on the same server finds it.
class Workspace : public Connection {
 public:
  explicit Workspace(std::string schema);

  const std::string& schema() const { return schema_; }

  // The answer to a query of one row and column.
  std::string value(const std::string& sql) { return column(sql).at(0); }

  void reset_settings();

  bool has(std::string_view relation);
  void drop_if_there(std::string_view kind, std::string_view relation);

  // What `compute` returned the first time that this name was asked for.
  std::string kept(const std::string& name, const std::function<std::string()>& compute);
  void forget(const std::string& name);

 private:
  std::string schema_;
};

}  // namespace fg
