#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace fg {

// Whose fault an error is. Each has its own SQLSTATE.
enum class Fault {
  syntax,         // text that does not parse
  binary,         // binary input that does not parse
  value,          // a well-formed value that cannot be used
  argument,       // an option that is unknown or out of range
  mismatch,       // values of different recipes, models or lengths
  limit,          // more than a stated limit
  null,           // a NULL where a value is needed
  no_column,      // a table lacks one
  not_a_gallery,  // a table is none
  denied,         // the caller lacks a privilege
  not_ready,      // a gallery lacks its settings, or rows
  missing_model,  // a model's file is missing, damaged or wrongly described
  worker,         // the worker could not start, was killed, or hung
  out_of_memory,  // the worker's
  not_preloaded,  // the server lacks the extension's shared memory
  locked_out,     // too many failed logins

  // The photo's.
  no_face,
  several_faces,
  poor_quality,
  not_live,
  damaged_photo,
  unsupported_format,
  photo_too_large,
};

// The word by which a program tells one photo's error from another, or null for other faults.
inline const char* cause_of(Fault fault) {
  switch (fault) {
    case Fault::no_face: return "no_face";
    case Fault::several_faces: return "several_faces";
    case Fault::poor_quality: return "poor_quality";
    case Fault::not_live: return "not_live";
    case Fault::damaged_photo: return "damaged_photo";
    case Fault::unsupported_format: return "unsupported_format";
    case Fault::photo_too_large: return "photo_too_large";
    default: return nullptr;
  }
}

inline bool is_photos(Fault fault) { return cause_of(fault) != nullptr; }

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
