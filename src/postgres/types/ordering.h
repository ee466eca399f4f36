#pragma once

#include "postgres/support/function.h"

extern "C" {
#include <common/hashfn.h>
}

namespace fg::pg {

// What the btree and hash operator classes call: they give a type =, DISTINCT and UNIQUE.
template <class T, int (*kCompare)(const T&, const T&)>
struct Ordering {
  static int32 compare(const T& a, const T& b) { return kCompare(a, b); }
  static bool less(const T& a, const T& b) { return kCompare(a, b) < 0; }
  static bool at_most(const T& a, const T& b) { return kCompare(a, b) <= 0; }
  static bool equal(const T& a, const T& b) { return kCompare(a, b) == 0; }
  static bool unequal(const T& a, const T& b) { return kCompare(a, b) != 0; }
  static bool at_least(const T& a, const T& b) { return kCompare(a, b) >= 0; }
  static bool greater(const T& a, const T& b) { return kCompare(a, b) > 0; }
  static int32 hash(const T& value) {
    return static_cast<int32>(hash_bytes(reinterpret_cast<const uint8*>(value.bytes().data()),
                                         static_cast<int>(value.bytes().size())));
  }
};

}  // namespace fg::pg

#define FG_ORDERING(type, T)                              \
  FG_FUNCTION(type##_cmp, Ordering<T, compare>::compare); \
  FG_FUNCTION(type##_lt, Ordering<T, compare>::less);     \
  FG_FUNCTION(type##_le, Ordering<T, compare>::at_most);  \
  FG_FUNCTION(type##_eq, Ordering<T, compare>::equal);    \
  FG_FUNCTION(type##_ne, Ordering<T, compare>::unequal);  \
  FG_FUNCTION(type##_ge, Ordering<T, compare>::at_least); \
  FG_FUNCTION(type##_gt, Ordering<T, compare>::greater);  \
  FG_FUNCTION(type##_hash, Ordering<T, compare>::hash)
