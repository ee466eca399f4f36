#pragma once

#include "cli/database.h"

namespace fg {

struct Gallery {
  // Makes it if it is not there and a method is given.
  static Gallery open(Database& database, const std::string& name, const std::string& method = "");

  // These take a name that is written as in SQL.
  static std::optional<Gallery> at(Database& database, const std::string& table);
  static Gallery create(Database& database, const std::string& table, const std::string& method);

  // The SQL for the box, in `image`, of the face that the gallery's row `photo` was made from. It
  // is NULL if the gallery's model cannot tell.
  std::string box_in(std::string_view image) const;

  std::string oid;    // in binary form
  std::string table;  // quoted, with its schema
  std::string method;
  std::string faces_of;  // the SQL for the boxes and features in `image`, if the method is at hand
};

}  // namespace fg
