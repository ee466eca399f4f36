#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace fg {

// Whose fault an error is. Each has its own SQLSTATE.
enum class Fault {
  syntax,           // text that does not parse
  binary,           // binary input that does not parse
  value,            // a well-formed value that cannot be used
  argument,         // an option that is unknown or out of range
  mismatch,         // values of different recipes, models or lengths
  limit,            // more than a stated limit
  photo,            // not an image, a damaged one, or one without a face
  photo_too_large,  // a photo past a stated limit
  missing_model,    // the installation lacks a model file
  not_preloaded,    // the server lacks the extension's shared memory
  locked_out,       // too many failed logins
};

inline bool is_photos(Fault fault) {
  return fault == Fault::photo || fault == Fault::photo_too_large;
}

class Error : public std::runtime_error {
 public:
  template <class... Values>
  Error(Fault fault, fmt::format_string<Values...> format, Values&&... values)
      : std::runtime_error(fmt::format(format, std::forward<Values>(values)...)), fault_(fault) {}

  template <class... Values>
  Error with_hint(fmt::format_string<Values...> format, Values&&... values) && {
    hint_ = fmt::format(format, std::forward<Values>(values)...);
    return std::move(*this);
  }

  Fault fault() const { return fault_; }
  const std::string& hint() const { return hint_; }

 private:
  Fault fault_;
  std::string hint_;
};

}  // namespace fg
