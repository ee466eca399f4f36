#include "search/codes.h"

#include "search/bit_planes.h"
#include "search/landmark_codes.h"

namespace fg {

std::vector<uint8_t> Coder::train(const Training& training) {
  return training.mean.kind.is_face != 0 ? train_landmark_codes(training.keys)
                                         : train_bit_planes(training);
}

std::unique_ptr<Coder> Coder::load(KeyKind kind, Bytes trained) {
  return kind.is_face != 0 ? load_landmark_codes(kind, trained) : load_bit_planes(kind, trained);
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
