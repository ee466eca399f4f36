#pragma once

#include "search/query.h"

namespace fg {

// On the best vector target of this processor. The keys must be of the query's kind.
float bound_one(const Query& query, const KeyView& key);
void bound_columns(const Query& query, const KeyColumns& keys, size_t count, float* bounds);
void estimate_columns(const FaceProbe& face, const KeyColumns& keys, size_t count,
                      float* estimates);

}  // namespace fg
