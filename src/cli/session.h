#pragma once

#include <libpq-fe.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace fg {

// As psql takes them. What is left empty comes from libpq's environment variables.
struct ConnectionOptions {
  std::string host, port, user, database, password;
};

class DatabaseError : public std::runtime_error {
 public:
  DatabaseError(const std::string& message, std::string state, std::string advice)
      : std::runtime_error(message), sqlstate(std::move(state)), hint(std::move(advice)) {}

  // Whether the fault lies in what was sent, so that other input may fare better.
  bool is_about_data() const { return sqlstate.starts_with("22") || sqlstate.starts_with("54"); }

  // Whether it may succeed if it is tried again.
  bool is_conflict() const { return sqlstate == "40001" || sqlstate == "40P01"; }

  std::string sqlstate;
  std::string hint;
};

class PasswordNeeded : public std::runtime_error {
  using runtime_error::runtime_error;
};

// A connection on which every failure throws.
class Session {
 public:
  // A NULL is empty.
  using Row = std::vector<std::string>;
  enum class Format { text = 0, binary = 1 };

  explicit Session(const ConnectionOptions& options = {});

  // Any number of statements.
  void execute(const std::string& sql);

  // Parameters go in binary form, which for text and bytea is their bytes.
  std::vector<Row> query(const std::string& sql, const Row& parameters = {},
                         Format answer = Format::text);

  // Of a transaction, if one is open. It does not throw, since an error is on its way.
  void roll_back();

  // One of those that the server reports by itself.
  std::string setting(const char* name) const;

 protected:
  using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

  PGconn* connection() const { return connection_.get(); }
  void require(bool success) const;
  Result checked(PGresult* result) const;

 private:
  std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
};

}  // namespace fg
