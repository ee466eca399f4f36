#include "connection.h"

#include "wire.h"

namespace fg {
namespace {

std::vector<std::string> first_column(std::vector<Session::Row> rows) {
  std::vector<std::string> column;
  column.reserve(rows.size());
  for (Session::Row& row : rows) column.push_back(std::move(row.at(0)));
  return column;
}

}  // namespace

std::vector<std::string> Connection::column(const std::string& sql, const BinaryRow& parameters) {
  return first_column(query(sql, parameters));
}

std::vector<std::string> Connection::binary_column(const std::string& sql) {
  return first_column(query(sql, {}, Format::binary));
}

void Connection::copy_into(const std::string& table, size_t rows,
                           const std::function<BinaryRow(size_t)>& row_at) {
  execute("COPY " + table + " FROM STDIN (FORMAT binary, FREEZE)");
  send_copy_data(copy_header());
  for (size_t row = 0; row < rows; ++row) send_copy_data(copy_row(row_at(row)));
  send_copy_data(copy_trailer());
  require(PQputCopyEnd(connection(), nullptr) == 1);
  while (PGresult* result = PQgetResult(connection())) checked(result);
}

void Connection::send_copy_data(const std::string& bytes) {
  require(PQputCopyData(connection(), bytes.data(), static_cast<int>(bytes.size())) == 1);
}

}  // namespace fg
