// pg_face migrate. New features gather in a gallery of their own, so it can be interrupted. Then
// one transaction rewrites the column, which fires no trigger and leaves all else as it is.

#include <map>

#include "cli/folder.h"
#include "cli/gallery.h"
#include "cli/jobs.h"
#include "cli/json.h"
#include "cli/wire.h"

namespace fg {
namespace {

// There a row's id is its person, and its source a digest of the old feature.
constexpr std::string_view kIsMadeFrom =
    "made.person = photo.id::text AND made.source = md5(photo.feature::text)";

class Migration {
 public:
  explicit Migration(const Options& options)
      : options_(options),
        database_(options.connection),
        old_(Gallery::open(database_, options.gallery)),
        new_(open_side_gallery()) {}

  // False if some rows cannot be made again, and may not be dropped.
  bool run() {
    do {
      describe_pending();
      if (!lost_.empty() && !options_.drops_missing) return false;
    } while (!try_to_finish());
    return true;
  }

  void sum_up(bool is_done) {
    Json lost = Json::array();
    for (const auto& [id, row] : lost_) {
      lost.push_back(
          {{"id", id}, {"person", row.person}, {"file", row.source}, {"reason", row.problem}});
      if (!options_.json)
        fmt::print("{} row {}, of {}, from {}: {}\n", is_done ? "dropped" : "cannot migrate", id,
                   row.person, row.source, row.problem);
    }
    const std::string rows = is_done ? database_.value("SELECT count(*) FROM " + old_.table) : "0";
    if (options_.json) {
      print_json({{"migrated", std::stoll(rows)}, {is_done ? "dropped" : "missing", lost}});
    } else if (is_done) {
      fmt::print("{} migrated to {}, {} dropped\n", rows, options_.method, lost.size());
    }
    if (is_done) return;
    fmt::print(stderr,
               "pg_face: the gallery is unchanged. Supply those photos and run this again, or add "
               "--drop-missing.\n");
  }

 private:
  struct Row {
    int64_t id;
    std::string person, source, problem;
  };

  // With every row in sight, or else an error.
  Database::Rows query_whole(const std::string& sql) {
    Database::Rows rows;
    database_.transaction([&] {
      database_.execute("SET LOCAL row_security = off");
      rows = database_.query(sql);
    });
    return rows;
  }

  Gallery open_side_gallery() {
    require_folder(options_.folder);
    const Session::Row about = database_
                                   .query(R"(
        SELECT format('%s.pg_face_migration_%s', relnamespace::regnamespace, oid), pg_has_role(relowner, 'USAGE'),
               EXISTS (SELECT FROM pg_inherits JOIN pg_foreign_table ON ftrelid = inhrelid WHERE inhparent = pg_class.oid)
        FROM pg_class WHERE oid = $1::regclass)",
                                          {old_.oid})
                                   .at(0);
    if (about[1] != "t") throw refusal("only a gallery's owner can migrate it");
    if (about[2] == "t")
      throw refusal("the gallery has shards",
                    "Migrate each on its own server, and attach them to a new coordinator.");
    std::optional<Gallery> side;
    database_.transaction([&] {
      const std::string& table = about[0];
      side = Gallery::at(database_, table);
      if (side && side->method == options_.method) return;
      if (side) database_.execute("DROP TABLE " + table);
      side = Gallery::create(database_, table, options_.method);
      // What was good enough to enrol stays. No policy guards these rows, so no grant may reach
      // them.
      database_.query("SELECT face_configure($1::regclass, min_quality => 0)", {side->oid});
      database_.execute(fmt::format("ALTER TABLE {} ENABLE ROW LEVEL SECURITY", table));
    });
    return side.value();
  }

  std::vector<Row> pending() {
    std::vector<Row> rows;
    for (const Session::Row& row :
         query_whole(fmt::format("SELECT id, person, source FROM {} AS photo WHERE NOT EXISTS "
                                 "(SELECT FROM {} AS made WHERE {}) ORDER BY id",
                                 old_.table, new_.table, kIsMadeFrom))) {
      if (!lost_.contains(std::stoll(row[0])))
        rows.push_back({std::stoll(row[0]), row[1], row[2], ""});
    }
    return rows;
  }

  void describe_pending() {
    query_whole(
        fmt::format("DELETE FROM {} AS made WHERE NOT EXISTS (SELECT FROM {} AS photo WHERE {})",
                    new_.table, old_.table, kIsMadeFrom));
    std::vector<Row> rows = pending();
    const std::string enrol = fmt::format(R"(
        SELECT face_enroll($1::regclass, id::text, $3::bytea, md5(feature::text), NULL, {})
        FROM {} AS photo WHERE id = $2::bigint AND coalesce(digest = sha256($3), true))",
                                          old_.box_in("$3"), old_.table);
    in_parallel(options_, database_, rows.size(), [&](Database& database, size_t i) {
      Row& row = rows[i];
      row.problem = problem_with_file([&] {
        if (row.source.empty()) throw BadFile("it has no source");
        if (database
                .query(enrol, {new_.oid, binary(row.id), read_source(options_.folder, row.source)})
                .empty())
          throw BadFile("it is not the photo that was enrolled");
      });
    });
    for (const Row& row : rows) {
      if (!row.problem.empty()) lost_.emplace(row.id, row);
    }
  }

  // False if rows have come or changed meanwhile.
  bool try_to_finish() {
    bool is_ready = false;
    database_.transaction([&] {
      database_.execute("LOCK " + old_.table);
      is_ready = pending().empty();
      if (is_ready) rewrite();
    });
    return is_ready;
  }

  // Thresholds and a calibration belong to the old method. The other settings stay.
  void rewrite() {
    const Session::Row kept = database_
                                  .query(
                                      "SELECT tries_per_minute, min_quality, false_accept, "
                                      "min_liveness FROM face_configure($1::regclass)",
                                      {old_.oid})
                                  .at(0);
    const std::string type = database_.value(
        "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = $1::regclass "
        "AND attname = 'feature'",
        {new_.oid});
    for (const auto& [id, row] : lost_)
      database_.query(fmt::format("DELETE FROM {} WHERE id = $1::bigint", old_.table),
                      {binary(id)});
    database_.execute(fmt::format(R"(
        SET CONSTRAINTS ALL IMMEDIATE;
        CREATE FUNCTION pg_temp.pg_face_migrated(bigint) RETURNS {2} RETURN (SELECT feature FROM {1} WHERE person = $1::text);
        DROP TRIGGER face_gallery ON {0};
        ALTER TABLE {0} ALTER feature TYPE {2} USING pg_temp.pg_face_migrated(id);
        DROP FUNCTION pg_temp.pg_face_migrated;
        DROP TABLE {1})",
                                  old_.table, new_.table, type));
    database_.query(
        "SELECT face_gallery_mark($1::regclass, method, prefix, is_external) FROM "
        "face_gallery_vectors($2::text, NULL)",
        {old_.oid, options_.method});
    database_.query(R"(
        SELECT face_configure($1::regclass, tries_per_minute => $2::text::integer, min_quality => $3::text::float8,
                              false_accept => $4::text::float8, min_liveness => $5::text::float8))",
                    {old_.oid, kept[0], kept[1], kept[2], kept[3]});
  }

  const Options& options_;
  Database database_;
  Gallery old_;
  Gallery new_;
  std::map<int64_t, Row> lost_;
};

}  // namespace

Exit migrate(const Options& options) {
  Migration migration(options);
  const bool is_done = migration.run();
  migration.sum_up(is_done);
  return is_done ? Exit::success : Exit::bad_file;
}

}  // namespace fg
