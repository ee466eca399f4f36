#pragma once

#include "cli/database.h"

namespace fg {

// Three ordinary tables, NAME_photos, NAME_faces and NAME_people. docs/library.md describes them.
struct Library {
  static std::optional<Library> find(Database& database, const std::string& name);
  static Library open(Database& database, const std::string& name);
  static Library create(Database& database, const std::string& name);

  // With the tables in the places of {photos}, {faces} and {people}.
  std::string sql(std::string_view pattern) const;

  // That of its photos, or the default if it has none.
  std::string model(Database& database) const;

  // A person's number in binary form, from their name or their number.
  std::optional<std::string> find_person(Database& database, const std::string& person) const;
  std::string person(Database& database, const std::string& person) const;

  // Until the transaction ends, no other may give faces to people.
  void lock_people(Database& database) const {
    database.execute(sql("LOCK {people} IN SHARE ROW EXCLUSIVE MODE"));
  }

  // Quoted, with their schema.
  std::string photos, faces, people;
};

}  // namespace fg
