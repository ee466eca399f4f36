#pragma once

// A face's codes: each landmark's mean, two sizes of its covariance, and the least that its metric
// stretches a length. They bound `<->` at a fraction of the work of a key.

#include "search/codes.h"

namespace fg {

std::unique_ptr<Coder> outline_coder();

}  // namespace fg
