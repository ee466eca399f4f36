#pragma once

// SQL of our own, run with the caller's rights.

#include <functional>
#include <initializer_list>

#include "postgres/support/function.h"

extern "C" {
#include <executor/spi.h>
}

namespace fg::pg {

struct Parameter {
  Oid type;
  std::optional<Datum> value;
};
using Parameters = std::initializer_list<Parameter>;

Parameter text_parameter(std::optional<std::string_view> text);
Parameter texts_parameter(std::span<const std::string> texts);

// It lives only as long as the visit does.
class Row {
 public:
  Row(HeapTuple tuple, TupleDesc columns) : tuple_(tuple), columns_(columns) {}

  // Columns count from 0.
  template <class T>
  std::optional<T> optional(int column) const {
    NullableDatum found{};
    found.value = SPI_getbinval(tuple_, columns_, column + 1, &found.isnull);
    return detail::Nullable<std::optional<T>>::from(found);
  }

  template <class T>
  T get(int column) const {
    if (std::optional<T> value = optional<T>(column)) return *value;
    throw Error(Fault::value, "a gallery's column \"{}\" holds a NULL",
                SPI_fname(columns_, column + 1));
  }

 private:
  HeapTuple tuple_;
  TupleDesc columns_;
};

using Visit = std::function<void(const Row&)>;

// While it lives, SQL runs with a role's privileges, or as before if there is none.
class AsUser {
 public:
  explicit AsUser(Oid role);
  AsUser(const AsUser&) = delete;
  AsUser& operator=(const AsUser&) = delete;
  ~AsUser() { SetUserIdAndSecContext(caller_, context_); }

 private:
  Oid caller_ = InvalidOid;
  int context_ = 0;
};

// In the calling statement's snapshot, a few rows at a time.
void read_rows(const std::string& sql, Parameters parameters, const Visit& visit);

// In a snapshot of its own, so it may write. It returns the first row's one bigint, if any.
std::optional<int64> execute(const std::string& sql, Parameters parameters);

std::string quoted_name(std::string_view name);
std::string quoted_text(std::string_view text);

}  // namespace fg::pg
