#pragma once

// PostgreSQL reports errors by longjmp, which skips destructors, and an exception that reaches its
// C code ends the process. These two guards turn each kind into the other.

#include <type_traits>

#include "base/error.h"
#include "postgres/support/server.h"

namespace fg::pg {

// An ereport on its way out through C++. The error itself stays on PostgreSQL's error stack, so
// this must never be swallowed, and destructors must not raise another.
struct ServerError {};

// Reports it as a warning.
void warn(const Error& error);

namespace detail {
void call_shielded(void (*function)(void*), void* argument);
void note_current_exception() noexcept;
[[noreturn]] void raise_noted_exception();
}  // namespace detail

// Calls into PostgreSQL. `function` must own nothing that has a destructor.
template <class Function, class... Arguments>
auto call(Function function, Arguments... arguments) {
  using Result = decltype(function(arguments...));
  if constexpr (std::is_void_v<Result>) {
    auto bound = [&] { function(arguments...); };
    detail::call_shielded([](void* body) { (*static_cast<decltype(bound)*>(body))(); }, &bound);
  } else {
    Result result{};
    call([&] { result = function(arguments...); });
    return result;
  }
}

// Wraps whatever PostgreSQL calls.
template <class Body>
auto guarded(Body body) {
  try {
    return body();
  } catch (...) {
    detail::note_current_exception();
  }
  detail::raise_noted_exception();
}

// `entry<function>` is `function` behind the guard, for use as a C callback.
template <auto kFunction>
inline constexpr auto entry = nullptr;
template <class Result, class... Arguments, Result (*kFunction)(Arguments...)>
inline constexpr auto entry<kFunction> = +[](Arguments... arguments) -> Result {
  return guarded([&] { return kFunction(arguments...); });
};

}  // namespace fg::pg
