// pg_face people and pg_face find.

#include "cli/commands.h"
#include "cli/folder.h"
#include "cli/jobs.h"
#include "cli/json.h"
#include "cli/library.h"

namespace fg {
namespace {

// The probe is grouped with the people of the nearest faces. A loner stands for a person, by its id
// made negative.
constexpr std::string_view kFacesLikeProbe = R"(
    WITH probe AS MATERIALIZED (SELECT face_embed($1::bytea, $2::text) AS embedding),
    near AS (SELECT id, person FROM {faces} ORDER BY embedding <-> (TABLE probe) LIMIT 64),
    known AS (
      SELECT embedding, person FROM {faces} WHERE person IN (SELECT person FROM near)
      UNION ALL SELECT embedding, -id FROM {faces} WHERE id IN (SELECT id FROM near WHERE person IS NULL)
      UNION ALL SELECT embedding, NULL FROM probe)
    SELECT found FROM (SELECT person, face_group(embedding, person) OVER () AS found FROM known) AS grouped
    WHERE person IS NULL AND found IS NOT NULL)";

}  // namespace

Exit list_people(const Options& options) {
  Database database(options.connection);
  const Json people = database.rows_as_json(Library::open(database, options.gallery).sql(R"(
      SELECT people.id AS person, name, count(face.id) AS faces, (array_agg(path ORDER BY quality DESC))[1] AS photo
      FROM {people} AS people LEFT JOIN ({faces} AS face JOIN {photos} AS photo ON photo.id = face.photo) ON person = people.id
      GROUP BY people.id HAVING name IS NOT NULL OR count(face.id) > 0 ORDER BY 3 DESC, 1)"));
  if (options.json) print_json(people);
  for (const Json& person : options.json ? Json::array() : people) {
    const auto text = [&](const char* key) {
      return person[key].is_null() ? "" : person[key].get<std::string>();
    };
    fmt::print("{}\t{}\t{} faces\t{}\n", person["person"].dump(), text("name"),
               person["faces"].dump(), text("photo"));
  }
  return Exit::success;
}

Exit find_photos(const Options& options) {
  Database database(options.connection);
  const Library library = Library::open(database, options.gallery);
  Json people = Json::array();
  for (const std::string& person : options.persons)
    people.push_back(database.value("SELECT $1::bigint", {library.person(database, person)}));
  for (const std::string& photo : options.photos) {
    Database::Rows found;
    const std::string model = library.model(database);
    const std::string problem = problem_with_file(
        [&] { found = database.query(library.sql(kFacesLikeProbe), {read_photo(photo), model}); });
    if (!problem.empty()) throw BadFile(fmt::format("{}: {}", photo, problem));
    people.push_back(found.empty() ? "0" : found[0][0]);
  }
  const Json photos = database.rows_as_json(library.sql(R"(
      WITH wanted AS (SELECT ARRAY(SELECT DISTINCT json_array_elements_text($1::text::json)::bigint) AS people),
      shown AS (
        SELECT photo, id, box, person FROM {faces} WHERE person = ANY ((TABLE wanted)::bigint[])
        UNION ALL SELECT photo, id, box, NULL FROM {faces} WHERE id IN (SELECT -unnest(people) FROM wanted))
      SELECT path AS photo, json_agg(json_build_object('face', shown.id, 'box', box, 'person', person) ORDER BY shown.id) AS faces
      FROM shown JOIN {photos} AS photo ON photo.id = shown.photo
      GROUP BY path HAVING count(DISTINCT coalesce(person, -shown.id)) = (SELECT cardinality(people) FROM wanted) ORDER BY 1)"),
                                            {people.dump()});
  if (options.json) print_json(photos);
  for (const Json& photo : options.json ? Json::array() : photos)
    fmt::print("{}\n", photo["photo"].get<std::string>());
  return photos.empty() ? Exit::no_match : Exit::success;
}

}  // namespace fg
