#pragma once

// A face's codes: for each landmark, the nearest of 256 Gaussians that k-means found there. The
// operators add a term for each landmark, so a table of those terms estimates any of them.

#include "search/codes.h"

namespace fg {

std::vector<uint8_t> train_landmark_codes(std::span<const Key> sample);
std::unique_ptr<Coder> load_landmark_codes(KeyKind kind, Bytes trained);

}  // namespace fg
