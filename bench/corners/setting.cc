#include "setting.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <regex>

#include "pictures.h"

namespace fg {

namespace fs = std::filesystem;

std::string corner_file(const std::string& name) {
  const File file = read_file(fs::path(CORNERS_DIR) / name);
  return {file.begin(), file.end()};
}

Setting::Setting(Connection& connection, const std::string& family, std::string type, Scale scale,
                 const fs::path& london)
    : connection_(connection),
      type_(std::move(type)),
      scale_(scale),
      schema_(fmt::format("{}_{}_{}_{}", family, type_, scale.rows, scale.size)),
      folder_(fs::temp_directory_path() / fmt::format("{}.{}", schema_, getpid())) {
  connection.execute(fmt::format("CREATE SCHEMA {0}; SET search_path = {0}, public", schema_));
  connection.execute("CREATE TABLE once AS SELECT 1");
  add_photos(london);
  connection.execute(filled_in(corner_file(family + ".sql")));
  connection.execute("VACUUM (FREEZE, ANALYZE)");
  connection.execute("CHECKPOINT");
}

Setting::~Setting() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

// At a size that nothing was tuned on.
void Setting::add_photos(const fs::path& london) {
  connection_.execute("CREATE TABLE portraits (person text, name text, image bytea)");
  const std::vector<fs::path> people = people_in(london);
  for (size_t i = 0; i < scale_.photos; ++i) {
    const fs::path person = people.at(i / 2).filename();
    const std::string name = i % 2 == 0 ? "neutral.jpg" : "smiling.jpg";
    const File file =
        as_jpeg(resized(decode(read_file(london / person / name)), 1.3 * std::sqrt(scale_.size)));
    const std::string bytes(file.begin(), file.end());
    connection_.column("INSERT INTO portraits VALUES ($1, $2, $3)", {person, name, bytes});
    fs::create_directories(folder_ / "photos" / person);
    std::ofstream(folder_ / "photos" / person / name) << bytes;
  }
}

std::string Setting::filled_in(std::string sql) const {
  for (const auto& [name, value] : {std::pair{":type", type_},
                                    {":rows", std::to_string(scale_.rows)},
                                    {":size", std::to_string(scale_.size)}}) {
    sql = std::regex_replace(sql, std::regex(name), value);
  }
  return sql;
}

double Setting::rows_in(const std::string& table) {
  return std::stod(
      connection_.column(fmt::format("SELECT count(*) FROM {}.{}", schema_, table)).at(0));
}

std::function<void()> Setting::prepared(const std::string& table, const std::string& work) {
  if (work.starts_with("$ ")) {
    return [this, work] {
      setenv("PHOTOS", (folder_ / "photos").c_str(), 1);
      setenv("PGOPTIONS", fmt::format("--search_path={},public", schema_).c_str(), 1);
      // NOLINTNEXTLINE(bugprone-command-processor)
      if (std::system((work.substr(2) + " >/dev/null").c_str()) != 0)
        throw std::runtime_error("failed: " + work);
    };
  }
  const std::string statement =
      work.starts_with("SELECT ") || work.starts_with("INSERT ") || work.starts_with("COPY ")
          ? work
          : fmt::format("SELECT count(x) FROM (SELECT {} AS x FROM {} OFFSET 0) AS xs", work,
                        table);
  const std::string sql = fmt::format("BEGIN; SET LOCAL search_path = {}, public; {}; ROLLBACK",
                                      schema_, filled_in(statement));
  return [this, sql] { connection_.execute(sql); };
}

void Setting::drop_tables() {
  connection_.execute(
      fmt::format("SET client_min_messages = warning; DROP SCHEMA {} CASCADE", schema_));
}

}  // namespace fg
