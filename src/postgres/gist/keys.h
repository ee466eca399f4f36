#pragma once

#include "postgres/support/function.h"
#include "postgres/types/stored.h"
#include "search/box_keys.h"
#include "search/cluster_keys.h"

extern "C" {
#include <access/gist.h>
}

namespace fg::pg {

template <class Value>
using KeysOf = std::conditional_t<std::is_same_v<Value, Gaussian>, BoxKeys, ClusterKeys>;

inline KeyBytes key_in(const GISTENTRY& entry) {
  const KeyBytes key = Sql<KeyBytes>::from(entry.key);
  require_format("index key", key[0], TreeKeyHead::kFormat);
  return key;
}

}  // namespace fg::pg
