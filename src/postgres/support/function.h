#pragma once

// FG_FUNCTION makes a C++ function callable from SQL. Its parameters and result are converted by
// Sql<T>; std::optional stands for a value that may be NULL; a first parameter of type Call is not
// an SQL argument.

#include <optional>
#include <stdexcept>
#include <utility>

#include "postgres/support/datum.h"

namespace fg::pg {

struct Call {
  FunctionCallInfo info;

  // Lives as long as this place in the query does. PL/pgSQL keeps it between different arguments.
  template <class State>
  State& state() const {
    void*& extra = info->flinfo->fn_extra;
    if (extra == nullptr) extra = make_in<State>(info->flinfo->fn_mcxt);
    return *static_cast<State*>(extra);
  }

  MemoryContext aggregate_context() const {
    MemoryContext context = nullptr;
    if (AggCheckCallContext(info, &context) == 0) throw std::logic_error("not in an aggregate");
    return context;
  }

  // The state of an aggregate's group, for its transition function to return.
  template <class State, class... Arguments>
  State* new_aggregate_state(Arguments&&... arguments) const {
    return make_in<State>(aggregate_context(), std::forward<Arguments>(arguments)...);
  }

  // For a C function that serves SQL functions with fewer arguments too.
  template <class T>
  std::optional<T> optional_argument(int index) const {
    if (index >= info->nargs || info->args[index].isnull) return std::nullopt;
    return Sql<T>::from(info->args[index].value);
  }
};

namespace detail {

template <class T>
struct Nullable {
  static decltype(auto) from(const NullableDatum& argument) { return Sql<T>::from(argument.value); }
  static Datum to(const T& value, bool& /*is_null*/) { return Sql<T>::to(value); }
};

template <class T>
struct Nullable<std::optional<T>> {
  static std::optional<T> from(const NullableDatum& argument) {
    if (argument.isnull) return std::nullopt;
    return Sql<T>::from(argument.value);
  }
  static Datum to(const std::optional<T>& value, bool& is_null) {
    is_null = !value;
    return value ? Sql<T>::to(*value) : 0;
  }
};

template <class Result, class... Parameters, class Function>
[[gnu::always_inline]] inline Datum convert_and_call(FunctionCallInfo info, Function function) {
  return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return Nullable<std::remove_cvref_t<Result>>::to(
        function(Nullable<std::remove_cvref_t<Parameters>>::from(info->args[kIndex])...),
        info->isnull);
  }(std::index_sequence_for<Parameters...>{});
}

template <class Result, class... Parameters>
[[gnu::always_inline]] inline Datum invoke(Result (*function)(Parameters...),
                                           FunctionCallInfo info) {
  return convert_and_call<Result, Parameters...>(info, function);
}

template <class Result, class... Parameters>
[[gnu::always_inline]] inline Datum invoke(Result (*function)(Call, Parameters...),
                                           FunctionCallInfo info) {
  return convert_and_call<Result, Parameters...>(info, [&](auto&&... arguments) -> Result {
    return function(Call{info}, std::forward<decltype(arguments)>(arguments)...);
  });
}

}  // namespace detail
}  // namespace fg::pg

#define FG_FUNCTION(symbol, ...)                          \
  extern "C" {                                            \
  PG_FUNCTION_INFO_V1(symbol);                            \
  PGDLLEXPORT Datum symbol(PG_FUNCTION_ARGS) {            \
    return fg::pg::guarded([=] {                          \
      using namespace fg;                                 \
      using namespace fg::pg;                             \
      return fg::pg::detail::invoke(__VA_ARGS__, fcinfo); \
    });                                                   \
  }                                                       \
  }                                                       \
  static_assert(true)
