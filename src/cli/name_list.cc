#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

#include "cli/layout.h"

namespace fg {
namespace {

namespace fs = std::filesystem;
using Row = std::vector<std::string>;

std::vector<Row> parse(const std::string& text, char delimiter) {
  std::vector<Row> rows(1);
  const auto end_cell = [](void* cell, size_t size, void* all) {
    static_cast<std::vector<Row>*>(all)->back().emplace_back(static_cast<char*>(cell), size);
  };
  const auto end_row = [](int /*end*/, void* all) {
    static_cast<std::vector<Row>*>(all)->emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, delimiter);
  csv_parse(&parser, text.data(), text.size(), end_cell, end_row, &rows);
  csv_fini(&parser, end_cell, end_row, &rows);
  csv_free(&parser);
  std::erase_if(rows, [](const Row& row) { return std::ranges::all_of(row, &std::string::empty); });
  return rows;
}

std::string cell_of(const Row& row, size_t column) {
  return column < row.size() ? row[column] : "";
}

// Windows writes its own slashes.
std::string source_in(std::string cell) {
  std::ranges::replace(cell, '\\', '/');
  return cell;
}

struct Table {
  std::vector<Row> titles;  // the rows above the first photo
  std::vector<Row> rows;
  size_t photo_column = 0;
  size_t photos = 0;
};

// Its photos are in the column that names the most files.
Table table_of(std::vector<Row> rows, const fs::path& folder) {
  const auto is_file = [&](const std::string& cell) {
    std::error_code ignored;
    return fs::is_regular_file(folder / source_in(cell), ignored);
  };
  std::vector<size_t> counts(1);
  for (const Row& row : rows) {
    counts.resize(std::max(counts.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) counts[i] += is_file(row[i]) ? 1 : 0;
  }
  const size_t column = std::ranges::max_element(counts) - counts.begin();
  const auto first = std::ranges::find_if(rows, [&](const Row& row) {
    return has_photo_extension(cell_of(row, column)) || is_file(cell_of(row, column));
  });
  return {{rows.begin(), first}, {first, rows.end()}, column, counts[column]};
}

size_t name_column_of(const Table& table, const std::string& wanted) {
  const Row titles = table.titles.empty() ? Row() : table.titles.back();
  const auto is_titled = [&](size_t column, const char* title) {
    return strcasecmp(cell_of(titles, column).c_str(), title) == 0;
  };
  std::vector<size_t> filled;
  for (size_t i = 0; i < std::ranges::max(table.rows, {}, &Row::size).size(); ++i) {
    if (i != table.photo_column &&
        std::ranges::any_of(table.rows, [&](const Row& row) { return !cell_of(row, i).empty(); }))
      filled.push_back(i);
  }
  if (wanted.empty() && filled.size() == 1) return filled[0];
  for (const size_t i : filled) {
    if (wanted.empty() ? is_titled(i, "name") || is_titled(i, "person") || is_titled(i, "full name")
                       : is_titled(i, wanted.c_str()))
      return i;
  }
  if (filled.empty()) throw BadFile("the list has no column of names");
  throw BadFile(fmt::format(
      "it is not clear which column has the names: give --name-column one of the titles{}",
      titles.empty() ? ", once the list has some" : fmt::format(" {}", fmt::join(titles, ", "))));
}

}  // namespace

std::vector<Entry> read_name_list(const fs::path& file, const std::string& name_column) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string text;
  try {
    text = read_photo(file);
  } catch (const BadFile& error) {
    throw BadFile(fmt::format("{}: {}", file.string(), error.what()));
  }
  if (!is_utf8(text) || text.contains('\0'))
    throw BadFile(fmt::format("{} is not UTF-8: save it as \"CSV UTF-8\"", file.string()));
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());

  std::vector<Table> tables;
  for (const char delimiter : {',', ';', '\t'})
    tables.push_back(table_of(parse(text, delimiter), file.parent_path()));
  const Table& table = *std::ranges::max_element(tables, {}, &Table::photos);
  if (table.photos == 0)
    throw BadFile(
        fmt::format("no column of {} names a file: paths go from its own folder", file.string()));

  const size_t names = name_column_of(table, name_column);
  std::vector<Entry> entries;
  for (const Row& row : table.rows) {
    Entry entry{source_in(cell_of(row, table.photo_column)), "", false, cell_of(row, names)};
    if (entry.person.empty()) entry.problem = "its row has no name";
    if (entry.source.empty()) entry = {entry.person, "its row has no photo"};
    entries.push_back(entry);
  }
  return entries;
}

}  // namespace fg
