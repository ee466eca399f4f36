#pragma once

#include <array>

#include "postgres/support/function.h"

extern "C" {
#include <access/htup_details.h>
#include <funcapi.h>
#include <utils/tuplestore.h>
}

namespace fg::pg {

template <size_t kCount>
struct Columns {
  std::array<bool, kCount> nulls{};
  std::array<Datum, kCount> values{};

  template <class... Values>
  explicit Columns(const Values&... columns) {
    size_t i = 0;
    ((values[i] = detail::Nullable<Values>::to(columns, nulls[i]), ++i), ...);
  }
};

// The result of a function that returns one row.
template <class... Values>
Datum row(Call self, const Values&... values) {
  Columns<sizeof...(Values)> columns(values...);
  return call([&] {
    TupleDesc description = nullptr;
    get_call_result_type(self.info, nullptr, &description);
    return HeapTupleGetDatum(
        heap_form_tuple(BlessTupleDesc(description), columns.values.data(), columns.nulls.data()));
  });
}

// The result of a set-returning function.
class Rows {
 public:
  explicit Rows(Call self) : set_(reinterpret_cast<ReturnSetInfo*>(self.info->resultinfo)) {
    call(InitMaterializedSRF, self.info, 0);
  }

  template <class... Values>
  void add(const Values&... values) {
    Columns<sizeof...(Values)> columns(values...);
    call(tuplestore_putvalues, set_->setResult, set_->setDesc, columns.values.data(),
         columns.nulls.data());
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
