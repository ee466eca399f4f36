#pragma once

// What passes between a backend and its worker. Each side first sends a header, and then `size`
// bytes. A photo may have taken the worker over, so the backend checks all that it reads.

#include <type_traits>

#include "base/wire.h"
#include "imaging/worker/jobs.h"

namespace fg {

// Raised by any change to this file or to the jobs.
inline constexpr int kProtocolVersion = 1;

// The descriptors that the program starts with.
inline constexpr int kListenerDescriptor = 3;
inline constexpr int kLifelineDescriptor = 4;

struct Request {
  job::Any job;
  uint64_t size;
};
static_assert(std::is_trivially_copyable_v<Request>);

struct Reply {
  enum class Kind : uint32_t {
    answer,
    error,
    death,  // no bytes follow, and `size` is the worker's status from waitpid
  } kind;
  uint32_t size;
};

// A reply, with its header.
File reply_with(Reply::Kind kind, Bytes body);
File reply_to_current_exception();
Error read_error(WireBytes bytes);

void write(File& bytes, const Face& face);
void write(File& bytes, const Vector& vector);
void write(File& bytes, double number);
void write(File& bytes, const File& file);
void write(File& bytes, const std::vector<FoundFace>& faces);
void write(File& bytes, const std::vector<EmbeddedFace>& faces);

// Defined for each of those types.
template <class Answer>
Answer read_answer(WireBytes bytes);

}  // namespace fg
