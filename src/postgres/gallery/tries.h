#pragma once

#include <string_view>

#include "postgres/support/server.h"

namespace fg::pg {

// Asks for shared memory, if the library is being preloaded.
void set_up_tries();

// The failed logins of one person in one gallery, which all connections share.
class Tries {
 public:
  // Throws if the library was not preloaded.
  Tries(Oid gallery, std::string_view person, bool is_enrolled);

  void require_unlocked() const;

  // The same, and counts a failure in the same step, so that tries at the same time gain nothing.
  void record(bool is_success, int most_failures) const;

 private:
  uint64_t account_;
  bool is_enrolled_;
};

}  // namespace fg::pg
