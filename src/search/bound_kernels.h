#pragma once

#include "search/query.h"

namespace fg {

// On the best vector target of this processor. The key must be of the query's kind.
float bound_one(const Query& query, const KeyView& key);

// For a face: the logarithm of about each landmark's softened distance. It is no bound.
std::array<float, kLandmarks> softened_logs(const Query& query, const KeyView& key);

// Sets each number to offset + step · its code.
void scale_codes(const int8_t* codes, float step, float offset, std::span<float> numbers);

}  // namespace fg
