#pragma once

#include <libpq-fe.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace fg {

// Values in PostgreSQL's binary form, as wire.h makes them.
using BinaryRow = std::vector<std::string>;

// To the server that libpq's environment variables name. Every failure throws.
class Connection {
 public:
  Connection();

  // Any number of statements.
  void execute(const std::string& sql);

  // The first column of the answer, as text.
  std::vector<std::string> column(const std::string& sql, const BinaryRow& parameters = {});

  // The same, in binary form.
  std::vector<std::string> binary_column(const std::string& sql);

  // Fills a table that this transaction created. The rows are frozen, as after a VACUUM.
  void copy_into(const std::string& table, size_t rows,
                 const std::function<BinaryRow(size_t)>& row_at);

 private:
  using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

  enum class Format { text = 0, binary = 1 };

  std::vector<std::string> first_column(const std::string& sql, const BinaryRow& parameters,
                                        Format format);
  void require(bool success) const;
  Result checked(PGresult* result) const;
  void send_copy_data(const std::string& bytes);

  std::unique_ptr<PGconn, decltype(&PQfinish)> connection_;
};

}  // namespace fg
