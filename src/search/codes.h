#pragma once

// Codes stand in for keys in a scan. They come in layers, and in blocks of rows that vector code
// takes at once. Each further layer rules more rows out.

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "search/query.h"
#include "search/store.h"

namespace fg {

inline constexpr size_t kBlockRows = 32;

template <class T>
using Column = std::array<T, kBlockRows>;
using RowMask = uint32_t;

// One block, layer by layer. All zeros is an empty one.
using CodeBlock = std::vector<std::vector<uint8_t>>;

// What a scan wants of the codes.
struct Aim {
  enum { bound, estimate, guess } kind;

  // Of an estimate: the chance that it is above the distance. A guess is as often above as below.
  double risk = 0;
};

// Scores blocks for one probe.
class Scorer {
 public:
  virtual ~Scorer() = default;

  virtual size_t layers() const = 0;

  // If so, each list's blocks must follow a call of enter_list.
  virtual bool needs_centres() const = 0;
  virtual void enter_list(const KeyView& /*centre*/) {}

  // Takes a block's layers in turn, for as long as any row scores below the limit. Returns those
  // rows. Their scores are set only by the last layer.
  virtual RowMask score(size_t layer, const uint8_t* block, const Ahead& coming, float limit,
                        Column<float>& scores) = 0;
};

class Coder {
 public:
  // For keys that lie around this mean, and have about this length.
  static std::unique_ptr<Coder> make(const KeyView& mean, float usual_norm);

  // Whether a key is within the range of the codes' arithmetic.
  static bool can_encode(const KeyView& key);

  virtual ~Coder() = default;

  // In bytes, for each layer.
  virtual std::vector<size_t> block_sizes() const = 0;

  // Is given a key, a slot of a block, and the block.
  using Encode = std::function<void(const KeyView&, size_t, CodeBlock&)>;
  virtual Encode encoder(const KeyView& centre) const = 0;

  // Null if the codes say nothing about this query.
  virtual std::unique_ptr<Scorer> scorer(const Query& query, Aim aim) const = 0;

  // If not, every score is a bound, and the index measures how far below the key's bound it lies.
  virtual bool knows_error() const = 0;

  // About the most rows that its bounds leave in doubt for the nearest few, as a share.
  virtual double doubtful_share() const = 0;

  CodeBlock empty_block() const;
};

}  // namespace fg
