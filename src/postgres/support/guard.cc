#include "postgres/support/guard.h"

#include <array>
#include <new>

#include "base/error.h"

extern "C" {
#include <mb/pg_wchar.h>
}

namespace fg::pg::detail {
namespace {

int sqlstate_of(Fault fault) {
  switch (fault) {
    case Fault::syntax: return ERRCODE_INVALID_TEXT_REPRESENTATION;
    case Fault::binary: return ERRCODE_INVALID_BINARY_REPRESENTATION;
    case Fault::value:
    case Fault::mismatch:
    case Fault::no_face:
    case Fault::several_faces:
    case Fault::poor_quality:
    case Fault::not_live:
    case Fault::damaged_photo:
    case Fault::unsupported_format: return ERRCODE_DATA_EXCEPTION;
    case Fault::argument: return ERRCODE_INVALID_PARAMETER_VALUE;
    case Fault::limit:
    case Fault::photo_too_large: return ERRCODE_PROGRAM_LIMIT_EXCEEDED;
    case Fault::null: return ERRCODE_NULL_VALUE_NOT_ALLOWED;
    case Fault::no_column: return ERRCODE_UNDEFINED_COLUMN;
    case Fault::not_a_gallery: return ERRCODE_WRONG_OBJECT_TYPE;
    case Fault::denied: return ERRCODE_INSUFFICIENT_PRIVILEGE;
    case Fault::missing_model: return ERRCODE_UNDEFINED_FILE;
    case Fault::worker: return ERRCODE_SYSTEM_ERROR;
    case Fault::out_of_memory: return ERRCODE_OUT_OF_MEMORY;
    case Fault::not_ready:
    case Fault::not_preloaded: return ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE;
    case Fault::locked_out: return ERRCODE_INVALID_AUTHORIZATION_SPECIFICATION;
  }
  return ERRCODE_INTERNAL_ERROR;
}

// The log would otherwise print the statement, photo and all.
bool comes_with_photo(Fault fault) {
  return is_photos(fault) || fault == Fault::missing_model || fault == Fault::worker ||
         fault == Fault::out_of_memory || fault == Fault::not_preloaded ||
         fault == Fault::locked_out;
}

// An exception's text, kept without allocating so that it outlives the exception.
class Sentence {
 public:
  void set(const char* text) {
    strlcpy(text_.data(), text, text_.size());
    // Cut short or written by a decoder, it may not be valid in the database's encoding.
    text_[pg_encoding_verifymbstr(GetDatabaseEncoding(), text_.data(),
                                  static_cast<int>(strlen(text_.data())))] = '\0';
  }
  const char* c_str() const { return text_.data(); }
  bool empty() const { return text_[0] == '\0'; }

 private:
  std::array<char, 1024> text_{};
};

struct {
  int sqlstate = 0;  // 0 for a ServerError
  Sentence message;
  Sentence hint;
  const char* cause = nullptr;
  bool hides_statement = false;

  void set(int code, const char* what, const char* advice = "") {
    sqlstate = code;
    cause = nullptr;
    hides_statement = false;
    message.set(what);
    hint.set(advice);
  }
} noted;

}  // namespace

void call_shielded(void (*function)(void*), void* argument) {
  volatile bool failed = false;
  PG_TRY();
  {
    function(argument);
  }
  PG_CATCH();
  {
    failed = true;
  }
  PG_END_TRY();
  if (failed) throw ServerError{};
}

void note_current_exception() noexcept {
  try {
    throw;
  } catch (const ServerError&) {
    noted.sqlstate = 0;
  } catch (const Error& error) {
    noted.set(sqlstate_of(error.fault()), error.what(), error.hint().c_str());
    noted.cause = cause_of(error.fault());
    noted.hides_statement = comes_with_photo(error.fault());
  } catch (const std::bad_alloc&) {
    noted.set(ERRCODE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    noted.set(ERRCODE_INTERNAL_ERROR, error.what());
  } catch (...) {
    noted.set(ERRCODE_INTERNAL_ERROR, "unknown exception");
  }
}

void raise_noted_exception() {
  if (noted.sqlstate == 0) PG_RE_THROW();
  ereport(ERROR,
          (errcode(noted.sqlstate), errmsg("%s", noted.message.c_str()),
           noted.hint.empty() ? 0 : errhint("%s", noted.hint.c_str()),
           noted.cause == nullptr ? 0 : err_generic_string(PG_DIAG_CONSTRAINT_NAME, noted.cause),
           errhidestmt(noted.hides_statement), errhidecontext(noted.hides_statement)));
}

}  // namespace fg::pg::detail

void fg::pg::warn(const Error& error) {
  detail::Sentence message;
  message.set(error.what());
  call([&] {
    ereport(WARNING, errmsg("%s", message.c_str()),
            error.hint().empty() ? 0 : errhint("%s", error.hint().c_str()), errhidestmt(true));
  });
}
