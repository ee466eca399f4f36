#pragma once

namespace fg {

// Set by the host. It throws when the running call should stop; what it throws is not a
// std::exception, so that only `catch (...)` can swallow it.
using CancelHook = void (*)();
inline CancelHook cancel_hook = nullptr;

// Every long loop calls this, several times a second.
inline void allow_cancel() {
  if (cancel_hook != nullptr) cancel_hook();
}

}  // namespace fg
