// pg_face name, merge and move. A scan never moves a face that has a person, so they last.

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/json.h"
#include "cli/library.h"
#include "cli/wire.h"

namespace fg {
namespace {

// `change` returns the number of the person whom it leaves the faces with, if any.
Exit correct(const Options& options,
             const std::function<std::string(Database&, const Library&)>& change) {
  Database database(options.connection);
  const Library library = Library::open(database, options.gallery);
  Database::Rows person;
  database.transaction([&] {
    library.lock_people(database);
    const std::string number = change(database, library);
    if (number.empty()) return;
    person = database.query(library.sql("SELECT id, name, (SELECT count(*) FROM {faces} WHERE "
                                        "person = $1::bigint) FROM {people} WHERE id = $1"),
                            {number});
  });
  if (options.json) {
    print_json(person.empty() ? Json::object()
                              : Json{{"person", std::stoll(person[0][0])},
                                     {"name", person[0][1].empty() ? Json() : Json(person[0][1])},
                                     {"faces", std::stoll(person[0][2])}});
  } else if (!person.empty()) {
    fmt::print("{}{}#{} has {} faces\n", person[0][1], person[0][1].empty() ? "" : " ",
               person[0][0], person[0][2]);
  }
  return Exit::success;
}

bool is_number(const std::string& person) {
  return person.find_first_not_of("#0123456789 ") == std::string::npos;
}

void set_name(Database& database, const Library& library, const std::string& person,
              const std::string& name) {
  if (is_number(name)) throw refusal("a name must be more than a number");
  if (library.find_person(database, name).value_or(person) != person)
    throw refusal(fmt::format("someone else is named \"{}\"", name),
                  "If they are one person, use pg_face merge.");
  database.query(library.sql("UPDATE {people} SET name = " + database.composed("$2::text") +
                             " WHERE id = $1::bigint"),
                 {person, name});
}

std::string person_or_newcomer(Database& database, const Library& library,
                               const std::string& name) {
  if (is_number(name) || library.find_person(database, name)) return library.person(database, name);
  std::string person = library.person(
      database,
      database.value(library.sql(
          "INSERT INTO {people} (id) SELECT coalesce(max(id), 0) + 1 FROM {people} RETURNING id")));
  set_name(database, library, person, name);
  return person;
}

}  // namespace

Exit name_person(const Options& options) {
  return correct(options, [&](Database& database, const Library& library) {
    std::string person = library.person(database, options.person);
    set_name(database, library, person, options.name);
    return person;
  });
}

// It keeps the first name that any of them has.
Exit merge_people(const Options& options) {
  return correct(options, [&](Database& database, const Library& library) {
    std::vector<std::string> people;
    for (const std::string& person : options.persons)
      people.push_back(library.person(database, person));
    for (const std::string& other : people) {
      if (other == people[0]) continue;
      database.query(library.sql("UPDATE {faces} SET person = $1::bigint, is_corrected = true "
                                 "WHERE person = $2::bigint"),
                     {people[0], other});
      for (const Session::Row& name : database.query(
               library.sql("DELETE FROM {people} WHERE id = $1::bigint RETURNING name"), {other}))
        database.query(library.sql("UPDATE {people} SET name = coalesce(name, nullif($2::text, "
                                   "'')) WHERE id = $1::bigint"),
                       {people[0], name[0]});
    }
    return people[0];
  });
}

Exit move_faces(const Options& options) {
  return correct(options, [&](Database& database, const Library& library) {
    std::string person =
        options.person.empty() ? "" : person_or_newcomer(database, library, options.person);
    for (const int64_t face : options.faces) {
      const Database::Rows moved =
          database.query(library.sql("UPDATE {faces} SET person = nullif($2::bigint, 0), "
                                     "is_corrected = true WHERE id = $1::bigint RETURNING id"),
                         {binary(face), person.empty() ? binary(int64_t{0}) : person});
      if (moved.empty()) throw refusal(fmt::format("the library has no face {}", face));
    }
    return person;
  });
}

}  // namespace fg
