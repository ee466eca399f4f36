#include "search/codes.h"

#include "search/bit_planes.h"
#include "search/outlines.h"

namespace fg {

std::unique_ptr<Coder> Coder::make(const KeyView& mean, float usual_norm) {
  return mean.kind.is_face != 0 ? outline_coder() : bit_plane_coder(mean, usual_norm);
}

bool Coder::can_encode(const KeyView& key) {
  return key.kind.width > 0 && key.is_bounded() &&
         (key.kind.is_face != 0 || is_codable_norm(key.scales.inverse_norm));
}

CodeBlock Coder::empty_block() const {
  CodeBlock block;
  for (const size_t size : block_sizes()) block.emplace_back(size);
  return block;
}

}  // namespace fg
