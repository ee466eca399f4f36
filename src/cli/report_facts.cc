// What pg_face report asks of the server.

#include "cli/folder.h"
#include "cli/gallery.h"
#include "cli/jobs.h"
#include "cli/library.h"
#include "cli/report.h"
#include "cli/wire.h"

namespace fg {
namespace {

Json facts_of(Database& database, const Gallery& gallery) {
  // A query names the gallery as $1 or as {gallery}. The server refuses a parameter that is not
  // used.
  const auto ask = [&](std::string_view sql) {
    return database.rows_as_json(fmt::format(fmt::runtime(sql), fmt::arg("gallery", gallery.table)),
                                 Session::Row(sql.contains("$1") ? 1 : 0, gallery.oid));
  };
  const Json rates = ask(R"(SELECT * FROM face_evaluate($1::regclass)
                            WHERE (SELECT count(DISTINCT person) BETWEEN 2 AND count(*) - 1 FROM {gallery}))");
  return {
      {"gallery", database.value("SELECT $1::regclass", {gallery.oid})},
      {"summary",
       ask(R"(SELECT * FROM (SELECT count(*) AS photos, count(DISTINCT person) AS people FROM {gallery}) AS size,
                                       face_configure($1::regclass))")[0]},
      {"rates", rates},
      {"mistakes",
       rates.empty() ? ask("SELECT * FROM face_gallery_mistakes($1::regclass)")[0] : rates[0]},
      {"histogram", ask(R"(
          WITH pairs AS (SELECT * FROM face_pairs($1::regclass)),
               bins AS (SELECT greatest(percentile_disc(0.999) WITHIN GROUP (ORDER BY distance), 1e-6) / 79 AS width FROM pairs)
          SELECT least(floor(distance / width), 79) * width AS low, width,
                 count(*) FILTER (WHERE same_person) AS genuine, count(*) FILTER (WHERE NOT same_person) AS impostor
          FROM pairs, bins GROUP BY 1, 2 ORDER BY 1)")},
      {"map", ask(R"(
          SELECT person, coalesce(source, '') AS source, place[0] AS x, place[1] AS y
          FROM (SELECT *, face_map(feature) OVER () AS place
                FROM (SELECT * FROM {gallery} ORDER BY hashtext(person::text), id LIMIT 3000) AS sample) AS placed)")},
      {"mislabelled", ask(R"(
          SELECT id, suspect.person, coalesce(suspect.source, '') AS source, own_distance, other_person, other_distance, reason,
                 (SELECT json_build_object('id', id, 'source', coalesce(source, '')) FROM {gallery}
                  WHERE person = photo.person AND id <> photo.id ORDER BY feature <-> photo.feature LIMIT 1) AS own,
                 (SELECT json_build_object('id', id, 'source', coalesce(source, '')) FROM {gallery}
                  WHERE person::text = other_person ORDER BY (feature <-> photo.feature) + 0 LIMIT 1) AS other
          FROM face_suspects($1::regclass) WITH ORDINALITY AS suspect JOIN {gallery} AS photo USING (id)
          ORDER BY ordinality LIMIT 200)")},
      // The more people, the fewer faces of each.
      {"people", ask(R"(
          SELECT person, count(*) AS photos,
                 (array_agg(json_build_object('id', id, 'source', coalesce(source, '')) ORDER BY id))
                   [:(SELECT greatest(1, least(12, 15000 / greatest(count(DISTINCT person), 1))) FROM {gallery})] AS faces
          FROM {gallery} GROUP BY person ORDER BY 2 DESC, 1)")}};
}

// A library is judged as the gallery that its groups would make. A name comes with its number.
Json facts_of(Database& database, const Library& library) {
  Json facts;
  database.transaction([&] {
    const Gallery gallery =
        Gallery::create(database, "pg_temp.pg_face_report", library.model(database));
    database.execute(library.sql(R"(
        DROP INDEX pg_temp.pg_face_report_feature_idx;
        INSERT INTO pg_temp.pg_face_report (id, person, source, feature)
        SELECT face.id, coalesce(name || ' ', '') || '#' || person, path, embedding
        FROM {faces} AS face JOIN {photos} AS photo ON photo.id = face.photo JOIN {people} AS people ON people.id = person;
        CREATE INDEX ON pg_temp.pg_face_report USING faceknn (feature);
        ANALYZE pg_temp.pg_face_report)"));
    facts = facts_of(database, gallery);
    database.execute("DROP TABLE pg_temp.pg_face_report");
  });
  facts["gallery"] = library.faces;
  return facts;
}

// `crop` is the SQL for a JPEG of the face whose id is $1, in the photo $2. It gives none if that
// has changed.
Thumbnails thumbnails_for(const Options& options, Database& database, const Json& facts,
                          const std::string& crop) {
  std::map<int64_t, std::string> sources;
  const auto want = [&](const Json& face) {
    if (!face.is_null()) sources[face["id"]] = face["source"];
  };
  for (const Json& suspect : facts["mislabelled"])
    std::ranges::for_each(std::array{suspect, suspect["own"], suspect["other"]}, want);
  for (const Json& person : facts["people"]) std::ranges::for_each(person["faces"], want);

  std::vector<std::pair<int64_t, std::string>> wanted(sources.begin(), sources.end());
  std::vector<std::string> jpegs(wanted.size());
  in_parallel(options, database, wanted.size(), [&](Database& own, size_t i) {
    problem_with_file([&] {
      jpegs[i] =
          own.value(fmt::format(R"(SELECT translate(encode(({}), 'base64'), E'\n', ''))", crop),
                    {binary(wanted[i].first), read_source(options.folder, wanted[i].second)});
    });
  });
  Thumbnails thumbnails;
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (!jpegs[i].empty()) thumbnails.emplace(wanted[i].first, std::move(jpegs[i]));
  }
  if (thumbnails.size() < wanted.size()) {
    fmt::print(
        stderr,
        "pg_face: {} of {} faces are not shown: their photos are not in {}, or have changed\n",
        wanted.size() - thumbnails.size(), wanted.size(), options.folder);
  }
  return thumbnails;
}

}  // namespace

ReportFacts gather_facts(const Options& options) {
  if (!options.folder.empty()) require_folder(options.folder);
  Database database(options.connection);
  Json facts;
  std::string crop;
  if (const auto library = database.find_table(options.gallery)
                               ? std::nullopt
                               : Library::find(database, options.gallery)) {
    facts = facts_of(database, *library);
    crop = library->sql(
        R"(SELECT face_crop($2::bytea, box, 64) FROM {faces} AS face JOIN {photos} AS photo ON photo.id = face.photo
                          WHERE face.id = $1::bigint AND digest = sha256($2))");
  } else {
    const Gallery gallery = Gallery::open(database, options.gallery);
    facts = facts_of(database, gallery);
    crop = fmt::format(R"(
        SELECT face_crop($2::bytea, coalesce({}, (SELECT box FROM face_models(), face_embed_all($2, name) WHERE is_default LIMIT 1)), 64)
        FROM {} AS photo WHERE id = $1::bigint{})",
                       gallery.box_in("$2"), gallery.table,
                       gallery.faces_of.empty() ? "" : " AND coalesce(digest = sha256($2), true)");
  }
  return {facts,
          options.folder.empty() ? Thumbnails() : thumbnails_for(options, database, facts, crop)};
}

}  // namespace fg
