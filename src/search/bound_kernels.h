#pragma once

#include "search/query.h"

namespace fg {

// On the best vector target of this processor. The key must be of the query's kind.
float bound_one(const Query& query, const KeyView& key);

}  // namespace fg
