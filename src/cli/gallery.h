#pragma once

#include "cli/session.h"

namespace fg {

// A connection whose queries can name the extension's functions, and one gallery as $1.
class Gallery {
 public:
  // Makes the gallery if it is not there and a method is given.
  Gallery(const ConnectionOptions& options, const std::string& name,
          const std::string& method = "");

  std::vector<Session::Row> query(const std::string& sql, Session::Row parameters = {});

  // Quoted, for a FROM.
  const std::string& table() const { return table_; }

 private:
  Session session_;
  std::string table_;
  std::string oid_;
};

}  // namespace fg
