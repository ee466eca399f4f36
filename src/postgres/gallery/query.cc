#include "postgres/gallery/query.h"

#include "postgres/support/arrays.h"

namespace fg::pg {
namespace {

// As SPI takes them.
struct Bound {
  explicit Bound(Parameters parameters) : count(static_cast<int>(parameters.size())) {
    for (const auto& [type, value] : parameters) {
      types.push_back(type);
      values.push_back(value.value_or(0));
      nulls += value ? ' ' : 'n';
    }
  }

  int count;
  std::vector<Oid> types;
  std::vector<Datum> values;
  std::string nulls;
};

}  // namespace

Parameter text_parameter(std::optional<std::string_view> text) {
  return {TEXTOID, text ? std::optional(to_datum(*text)) : std::nullopt};
}

Parameter texts_parameter(std::span<const std::string> texts) {
  std::vector<Datum> elements(texts.size());
  std::ranges::transform(texts, elements.begin(), to_datum<std::string>);
  return {TEXTARRAYOID, array_of(TEXTOID, elements)};
}

// An owner's policies, even if they are forced, are not for those whom the owner stands in for.
AsUser::AsUser(Oid role) {
  GetUserIdAndSecContext(&caller_, &context_);
  if (role != InvalidOid)
    SetUserIdAndSecContext(role, context_ | SECURITY_LOCAL_USERID_CHANGE | SECURITY_NOFORCE_RLS);
}

// After an error, the transaction's end closes what these have opened.

void read_rows(const std::string& sql, Parameters parameters, const Visit& visit) {
  constexpr int kBatch = 256;
  Bound bound(parameters);
  call(SPI_connect);
  Portal cursor =
      call(SPI_cursor_open_with_args, nullptr, sql.c_str(), bound.count, bound.types.data(),
           bound.values.data(), bound.nulls.c_str(), true, CURSOR_OPT_NO_SCROLL);
  for (uint64 count = kBatch; count == kBatch;) {
    call(SPI_cursor_fetch, cursor, true, kBatch);
    SPITupleTable* rows = SPI_tuptable;
    count = SPI_processed;
    for (uint64 i = 0; i < count; ++i) {
      const Scratch scratch;
      visit({rows->vals[i], rows->tupdesc});
    }
    call(SPI_freetuptable, rows);
  }
  call(SPI_cursor_close, cursor);
  call(SPI_finish);
}

std::optional<int64> execute(const std::string& sql, Parameters parameters) {
  Bound bound(parameters);
  call(SPI_connect);
  call(SPI_execute_with_args, sql.c_str(), bound.count, bound.types.data(), bound.values.data(),
       bound.nulls.c_str(), false, 0);
  const std::optional<int64> result =
      SPI_tuptable == nullptr || SPI_processed == 0
          ? std::nullopt
          : Row(SPI_tuptable->vals[0], SPI_tuptable->tupdesc).optional<int64>(0);
  call(SPI_finish);
  return result;
}

std::string quoted_name(std::string_view name) { return call(quote_identifier, to_cstring(name)); }

std::string quoted_text(std::string_view text) {
  return call(quote_literal_cstr, to_cstring(text));
}

}  // namespace fg::pg
