#pragma once

#include <string>

#include "base/error.h"

namespace fg {

// The message of the error that `action` throws.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace fg
