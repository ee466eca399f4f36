#pragma once

// `feature <&> sealed` is the distance from a probe that only some connections can read, and only
// in their present transactions. So a shard can search for it, and no statement, parameter or plan
// that it logs gives the probe away.

#include <array>
#include <string>

#include "base/wire.h"
#include "postgres/support/datum.h"
#include "search/operator.h"

namespace fg::pg {

// What an ORDER BY asks of an index.
struct Order {
  Operator op;
  double recall;
  std::string probe;  // a whole datum

  Datum datum() const { return PointerGetDatum(probe.data()); }
};

using SealingKey = std::array<uint8_t, 32>;

// For a reader whose own is not known. It hides nothing.
inline constexpr SealingKey kOpenKey{};

// For this transaction, and those that have these keys. The probe is in its binary form.
Datum seal(Operator op, double recall, WireBytes probe, std::vector<SealingKey> readers);

template <class Value>
Order unseal(Datum sealed);

}  // namespace fg::pg
