#include "cli/session.h"

#include <array>

namespace fg {
namespace {

std::string without_newline(std::string_view message) {
  return std::string(message.substr(0, message.find_last_not_of('\n') + 1));
}

}  // namespace

Session::Session(const ConnectionOptions& options) {
  // The database comes after the others, since it may be a connection string that overrides them.
  constexpr std::array<const char*, 8> kKeys{
      "host", "port", "user", "password", "dbname", "client_encoding", "fallback_application_name"};
  const std::array<const char*, 8> values{options.host.c_str(),
                                          options.port.c_str(),
                                          options.user.c_str(),
                                          options.password.c_str(),
                                          options.database.c_str(),
                                          "UTF8",
                                          "pg_face"};
  connection_.reset(PQconnectdbParams(kKeys.data(), values.data(), 1));
  const bool is_open = PQstatus(connection()) == CONNECTION_OK;
  if (!is_open && PQconnectionNeedsPassword(connection()) != 0)
    throw PasswordNeeded(without_newline(PQerrorMessage(connection())));
  require(is_open);
}

void Session::execute(const std::string& sql) { checked(PQexec(connection(), sql.c_str())); }

std::vector<Session::Row> Session::query(const std::string& sql, const Row& parameters,
                                         Format answer) {
  std::vector<const char*> values;
  std::vector<int> lengths;
  for (const std::string& parameter : parameters) {
    values.push_back(parameter.data());
    lengths.push_back(static_cast<int>(parameter.size()));
  }
  const std::vector<int> is_binary(parameters.size(), 1);
  const Result result = checked(
      PQexecParams(connection(), sql.c_str(), static_cast<int>(parameters.size()), nullptr,
                   values.data(), lengths.data(), is_binary.data(), static_cast<int>(answer)));

  std::vector<Row> rows(PQntuples(result.get()));
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < PQnfields(result.get()); ++column) {
      rows[row].emplace_back(PQgetvalue(result.get(), row, column),
                             PQgetlength(result.get(), row, column));
    }
  }
  return rows;
}

void Session::roll_back() {
  if (PQtransactionStatus(connection()) != PQTRANS_IDLE) PQclear(PQexec(connection(), "ROLLBACK"));
}

std::string Session::setting(const char* name) const {
  const char* value = PQparameterStatus(connection(), name);
  return value == nullptr ? "" : value;
}

void Session::require(bool success) const {
  if (!success) throw std::runtime_error(without_newline(PQerrorMessage(connection())));
}

Session::Result Session::checked(PGresult* result) const {
  Result owned(result, PQclear);
  if (PQresultStatus(result) != PGRES_FATAL_ERROR) return owned;
  const auto field = [&](char code) {
    const char* text = PQresultErrorField(result, code);
    return std::string(text == nullptr ? "" : text);
  };
  require(!field(PG_DIAG_SQLSTATE).empty());
  throw DatabaseError(field(PG_DIAG_MESSAGE_PRIMARY), field(PG_DIAG_SQLSTATE),
                      field(PG_DIAG_MESSAGE_HINT));
}

}  // namespace fg
