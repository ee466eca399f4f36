#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "connection.h"

namespace fg {

struct Scale {
  size_t rows;
  size_t size;  // the numbers in a value; for photos, how many times a portrait's pixels
  size_t photos = 0;
};

// The text of a file in this folder.
std::string corner_file(const std::string& name);

// The tables of FAMILY.sql in a schema of their own, and photos in the table `portraits` and the
// folder $PHOTOS. The table `once` has one row. The SQL may name :type, :rows and :size.
class Setting {
 public:
  Setting(Connection& connection, const std::string& family, std::string type, Scale scale,
          const std::filesystem::path& london);
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting();

  double rows_in(const std::string& table);

  // An expression on each of a table's rows, a statement, or a command after "$ ". SQL is rolled
  // back.
  std::function<void()> prepared(const std::string& table, const std::string& work);

  void drop_tables();

 private:
  void add_photos(const std::filesystem::path& london);
  std::string filled_in(std::string sql) const;

  Connection& connection_;
  std::string type_;
  Scale scale_;
  std::string schema_;
  std::filesystem::path folder_;
};

}  // namespace fg
