#pragma once

#include <optional>
#include <string>
#include <utility>

#include "imaging/imaging.h"
#include "postgres/support/datum.h"

extern "C" {
#include <access/detoast.h>
#include <utils/datum.h>
}

namespace fg::pg {

// A bytea argument that is fetched from TOAST only if it has to be.
class PhotoArgument {
 public:
  explicit PhotoArgument(Datum datum) : datum_(datum) {}

  Datum within_limit() const {
    require_photo_size(call(toast_raw_datum_size, datum_) - VARHDRSZ);
    return datum_;
  }

  Bytes bytes() const { return Sql<Bytes>::from(within_limit()); }

  // Equal only for equal photos: the bytes as they were passed, or the name of a value in TOAST.
  // Empty if it is not worth keeping, or points to memory that may come to hold another photo.
  std::string_view identity() const {
    const char* value = DatumGetPointer(datum_);
    const bool points_to_memory = VARATT_IS_EXTERNAL(value) && !VARATT_IS_EXTERNAL_ONDISK(value);
    if (points_to_memory || VARSIZE_ANY(value) > kMaxPhotoBytes + VARHDRSZ) return {};
    return {value, VARSIZE_ANY(value)};
  }

 private:
  Datum datum_;
};

template <>
struct Sql<PhotoArgument> {
  static PhotoArgument from(Datum datum) { return PhotoArgument(datum); }
};

inline void note_extraction() {
  call([] { elog(DEBUG1, "extracting a face"); });
}

// The last result of one place in a query. A generic plan evaluates ORDER BY's probe for each row.
template <class Options, class Result>
class PhotoCache {
 public:
  template <class Compute>
  const Result& get(PhotoArgument photo, const Options& options, Compute compute) {
    const std::string_view identity = photo.identity();
    if (!last_ || identity.empty() || last_->photo != identity || last_->options != options) {
      note_extraction();
      last_ = Entry{std::string(identity), options, compute()};
    }
    return last_->result;
  }

 private:
  struct Entry {
    std::string photo;
    Options options;
    Result result;
  };
  std::optional<Entry> last_;
};

// What `compute` returns, or nothing if the photo is at fault.
template <class Compute>
auto unless_bad_photo(Compute compute) -> std::optional<decltype(compute())> {
  try {
    return compute();
  } catch (const Error& error) {
    if (!is_photos(error.fault())) throw;
    return std::nullopt;
  }
}

}  // namespace fg::pg
