#pragma once

#include <functional>

#include "cli/session.h"

namespace fg {

// Values in PostgreSQL's binary form, as wire.h makes them.
using BinaryRow = Session::Row;

// To the server that libpq's environment variables name.
class Connection : public Session {
 public:
  // The first column of the answer, as text.
  std::vector<std::string> column(const std::string& sql, const BinaryRow& parameters = {});

  // The same, in binary form.
  std::vector<std::string> binary_column(const std::string& sql);

  // Fills a table that this transaction created. The rows are frozen, as after a VACUUM.
  void copy_into(const std::string& table, size_t rows,
                 const std::function<BinaryRow(size_t)>& row_at);

 private:
  void send_copy_data(const std::string& bytes);
};

}  // namespace fg
