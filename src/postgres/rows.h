#pragma once

#include <array>

#include "postgres/function.h"

extern "C" {
#include <funcapi.h>
#include <utils/tuplestore.h>
}

namespace fg::pg {

// The result of a set-returning function.
class Rows {
 public:
  explicit Rows(Call self) : set_(reinterpret_cast<ReturnSetInfo*>(self.info->resultinfo)) {
    call(InitMaterializedSRF, self.info, 0);
  }

  template <class... Columns>
  void add(const Columns&... columns) {
    std::array<Datum, sizeof...(Columns)> values{to_datum(columns)...};
    std::array<bool, sizeof...(Columns)> nulls{};
    call(tuplestore_putvalues, set_->setResult, set_->setDesc, values.data(), nulls.data());
  }

 private:
  ReturnSetInfo* set_;
};

// The rows have already been handed over.
template <>
struct Sql<Rows> {
  static Datum to(const Rows& /*rows*/) { return 0; }
};

}  // namespace fg::pg
