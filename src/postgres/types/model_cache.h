#pragma once

#include <map>
#include <string>
#include <string_view>

#include "postgres/support/datum.h"
#include "subspace/model_format.h"

namespace fg::pg {

// The models that one place in a query has met. A model is megabytes, and a join may offer several
// by turns, so each is fetched and unpacked only once while they fit in maintenance_work_mem.
class ModelCache {
 public:
  Projector& unpacked(Datum model) {
    const std::string_view identity = identity_of(model);
    const auto found = entries_.find(identity);
    return (found == entries_.end() ? add(identity, model) : found)->second.projector;
  }

 private:
  struct Entry {
    Projector projector;
    double bytes;
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

  // Neither a TOAST pointer nor the leading checksum needs the whole model to be read.
  static std::string_view identity_of(Datum model) {
    const char* value = DatumGetPointer(model);
    if (VARATT_IS_EXTERNAL_ONDISK(value)) return {value, VARSIZE_ANY(value)};
    return Sql<std::string_view>::from(model).substr(0, kModelIdentityBytes);
  }

  // The newest makes way: when models take turns, the oldest is the next to be wanted.
  Entries::iterator add(std::string_view identity, Datum model) {
    call([] { elog(DEBUG1, "unpacking a model"); });
    const auto stored = Sql<std::span<const uint8_t>>::from(model);
    Entry entry{Projector(parse_model(stored)), static_cast<double>(stored.size() + sizeof(Entry))};
    const auto newest = entries_.find(newest_);
    if (newest != entries_.end() && bytes_ + entry.bytes > maintenance_memory()) {
      bytes_ -= newest->second.bytes;
      entries_.erase(newest);
    }
    bytes_ += entry.bytes;
    newest_ = identity;
    return entries_.emplace(identity, std::move(entry)).first;
  }

  Entries entries_;
  std::string newest_;
  double bytes_ = 0;
};

}  // namespace fg::pg
