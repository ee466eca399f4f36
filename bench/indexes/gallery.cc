#include "gallery.h"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "support/synthetic_gallery.h"
#include "tables.h"
#include "wire.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

constexpr size_t kProbes = 1600;
constexpr size_t kPcaSample = 20'000;

void load_synthetic(Workspace& workspace, const fs::path& model) {
  const SyntheticGallery gallery(model);
  const auto probes = gallery.probes(kProbes, gallery_rows());
  if (!workspace.has("faces")) load_faces(workspace, gallery.faces(gallery_rows()));
  load_table(workspace, "probes", "feature facefeature", probes.size(),
             [&](size_t row) { return binary_facefeature(probes[row].face); });
}

std::string contents_of(const fs::path& file) {
  std::ostringstream contents;
  contents << std::ifstream(file, std::ios::binary).rdbuf();
  return contents.str();
}

// Shuffled by a hash, which sets the same photos aside in every run.
void load_photos(Workspace& workspace, const fs::path& folder) {
  workspace.execute("CREATE TEMPORARY TABLE extracted (hash text, feature facefeature)");
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    if (!file.is_regular_file()) continue;
    workspace.column("INSERT INTO extracted VALUES (md5($1::bytea), face_try_extract($1))",
                     {contents_of(file)});
  }
  workspace.execute(fmt::format(R"(
      CREATE TEMPORARY TABLE shuffled AS
        SELECT row_number() OVER (ORDER BY hash)::integer - 1 AS id, feature,
               least(count(*) OVER () / 8, {})::integer AS probes
        FROM extracted WHERE feature IS NOT NULL;
      CREATE TABLE probes AS SELECT id, feature FROM shuffled WHERE id < probes;
      CREATE TABLE faces AS SELECT id - probes AS id, feature FROM shuffled WHERE id >= probes)",
                                kProbes));
}

// The statistics tell the planner how many rows the filter keeps.
void settle(Workspace& workspace, std::string_view table) {
  workspace.execute(fmt::format("CREATE STATISTICS {0}_filter ON {1} FROM {0}", table, kFilterKey));
  workspace.execute(fmt::format("VACUUM (FREEZE, ANALYZE) {}", table));
}

Workspace open_schema(const std::string& schema, const std::function<void(Workspace&)>& load) {
  Workspace workspace(schema);
  if (!workspace.has("probes")) {
    load(workspace);
    settle(workspace, kFaces.table);
  }
  if (!workspace.has("pca")) {
    workspace.execute(fmt::format(
        "CREATE TABLE pca AS SELECT pca_fit(feature::facevector, 128) AS model FROM faces "
        "WHERE id < {}",
        kPcaSample));
  }
  return workspace;
}

// In pairs, since synthetic probes are by turns someone known and a stranger.
std::string_view share_for(Purpose purpose) {
  if (purpose == Purpose::tuning) return "id / 2 % 8 = 0";
  return purpose == Purpose::scoring ? "id / 2 % 8 IN (1, 2)" : "id / 2 % 8 > 2";
}

}  // namespace

Workspace open_gallery(const fs::path& data) {
  const char* photos = std::getenv("PHOTOS");
  if (photos == nullptr || *photos == '\0') {
    return open_schema(fmt::format("synthetic_{}", gallery_rows()),
                       [&](Workspace& empty) { load_synthetic(empty, data / "gallery-model"); });
  }
  const fs::path folder = fs::canonical(photos);
  return open_schema(fmt::format("photos_{:x}", fs::hash_value(folder)),
                     [&](Workspace& empty) { load_photos(empty, folder); });
}

size_t row_count(Workspace& workspace) {
  return std::stoul(
      workspace.kept("rows", [&] { return workspace.value("SELECT count(*) FROM faces"); }));
}

void provide_table(Workspace& workspace, const Column& column) {
  if (workspace.has(column.table)) return;
  workspace.execute(fmt::format("CREATE TABLE {} AS SELECT id, {}::{} AS {}{}{} FROM faces",
                                column.table, column.derivation, column.type, column.name,
                                column.neighbour.empty() ? "" : ", ", column.neighbour));
  settle(workspace, column.table);
}

std::string probe_query(const Column& column, Purpose purpose) {
  return fmt::format("SELECT {}::{} AS probe FROM probes WHERE {} ORDER BY id", column.derivation,
                     column.type, share_for(purpose));
}

std::vector<std::string> probes_for(Workspace& workspace, const Column& column, Purpose purpose) {
  return workspace.binary_column(probe_query(column, purpose));
}

}  // namespace fg
