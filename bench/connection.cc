#include "connection.h"

#include <stdexcept>

#include "wire.h"

namespace fg {

Connection::Connection() : connection_(PQconnectdb(""), PQfinish) {
  require(PQstatus(connection_.get()) == CONNECTION_OK);
}

void Connection::execute(const std::string& sql) {
  checked(PQexec(connection_.get(), sql.c_str()));
}

std::vector<std::string> Connection::column(const std::string& sql, const BinaryRow& parameters) {
  return first_column(sql, parameters, Format::text);
}

std::vector<std::string> Connection::binary_column(const std::string& sql) {
  return first_column(sql, {}, Format::binary);
}

std::vector<std::string> Connection::first_column(const std::string& sql,
                                                  const BinaryRow& parameters, Format format) {
  std::vector<const char*> values;
  std::vector<int> lengths;
  for (const std::string& parameter : parameters) {
    values.push_back(parameter.data());
    lengths.push_back(static_cast<int>(parameter.size()));
  }
  const std::vector<int> is_binary(parameters.size(), 1);
  const Result result = checked(
      PQexecParams(connection_.get(), sql.c_str(), static_cast<int>(parameters.size()), nullptr,
                   values.data(), lengths.data(), is_binary.data(), static_cast<int>(format)));

  std::vector<std::string> column(PQntuples(result.get()));
  for (int row = 0; row < std::ssize(column); ++row) {
    column[row].assign(PQgetvalue(result.get(), row, 0), PQgetlength(result.get(), row, 0));
  }
  return column;
}

void Connection::copy_into(const std::string& table, size_t rows,
                           const std::function<BinaryRow(size_t)>& row_at) {
  execute("COPY " + table + " FROM STDIN (FORMAT binary, FREEZE)");
  send_copy_data(copy_header());
  for (size_t row = 0; row < rows; ++row) send_copy_data(copy_row(row_at(row)));
  send_copy_data(copy_trailer());
  require(PQputCopyEnd(connection_.get(), nullptr) == 1);
  while (PGresult* result = PQgetResult(connection_.get())) checked(result);
}

void Connection::require(bool success) const {
  if (!success) throw std::runtime_error(PQerrorMessage(connection_.get()));
}

Connection::Result Connection::checked(PGresult* result) const {
  Result owned(result, PQclear);
  require(PQresultStatus(result) != PGRES_FATAL_ERROR);
  return owned;
}

void Connection::send_copy_data(const std::string& bytes) {
  require(PQputCopyData(connection_.get(), bytes.data(), static_cast<int>(bytes.size())) == 1);
}

}  // namespace fg
