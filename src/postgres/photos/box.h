#pragma once

#include "imaging/imaging.h"
#include "postgres/support/datum.h"

extern "C" {
#include <utils/geo_decls.h>
}

namespace fg::pg {

template <>
struct Sql<Box> {
  static Box from(Datum datum) {
    const BOX* stored = Sql<BOX*>::from(datum);
    return {{stored->low.x, stored->low.y}, {stored->high.x, stored->high.y}};
  }
  static Datum to(const Box& box) {
    BOX* stored = allocate<BOX>();
    *stored = {.high = {box.high.x, box.high.y}, .low = {box.low.x, box.low.y}};
    return BoxPGetDatum(stored);
  }
};

}  // namespace fg::pg
