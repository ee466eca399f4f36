#pragma once

// Codes stand in for keys in a scan. They come in blocks of rows that vector code takes at once,
// and in layers, of which a scan reads the smallest that serves its aim.

#include <array>
#include <memory>
#include <vector>

#include "search/query.h"
#include "search/store.h"
#include "subspace/products.h"

namespace fg {

inline constexpr size_t kBlockRows = 32;

template <class T>
using Column = std::array<T, kBlockRows>;
using RowMask = uint32_t;

// One block, layer by layer. All zeros is an empty one.
using CodeBlock = std::vector<std::vector<uint8_t>>;

// What a scan wants of the scores.
struct Aim {
  enum Kind {
    bound,         // for the nearest rows
    bound_within,  // for a radius, which may leave most rows far outside
    estimate,
    guess,  // as often above the distance as below
  } kind;

  // Of an estimate: the chance that it is above the distance.
  double risk = 0;
};

// Scores blocks for one probe.
class Scorer {
 public:
  virtual ~Scorer() = default;

  // False if it cannot serve it.
  virtual bool take_aim(Aim aim) = 0;

  // Of the next block.
  virtual Stream stream() const = 0;

  // About the most rows that score below the nearest few's distance, as a share.
  virtual double doubtful_share() const = 0;

  // If so, each list's blocks must follow a call of enter_list.
  virtual bool needs_origins() const { return false; }
  virtual void enter_list(const KeyView& /*origin*/) {}

  // Returns the rows that score below the limit, and sets their scores.
  virtual RowMask score(const uint8_t* block, const Ahead& coming, float limit,
                        Column<float>& scores) = 0;
};

// What codes are fitted to.
struct Training {
  std::span<const Key> keys;        // a sample, in no order
  std::span<const Key> centres;     // of the lists
  std::span<const uint32_t> lists;  // of the keys
  KeyView mean;
  double rows;  // of the index
};

class Coder {
 public:
  // Returns what `load` takes.
  static std::vector<uint8_t> train(const Training& training);
  static std::unique_ptr<Coder> load(KeyKind kind, Bytes trained);

  // Whether a key is within the range of the codes' arithmetic.
  static bool can_encode(const KeyView& key);

  virtual ~Coder() = default;

  // In bytes, for each layer.
  virtual std::vector<size_t> block_sizes() const = 0;

  // An origin is a list's centre, in the form that the list's codes start from. It may be empty.
  virtual KeyKind origin_kind() const { return {}; }
  virtual std::vector<Key> origins_of(std::span<const Key> centres) const {
    return std::vector<Key>(centres.size());
  }

  // A row of bytes for each key. Many at once are much quicker.
  virtual RowMatrix<uint8_t> encode(std::span<const Key> keys,
                                    std::span<const KeyView> origins) const = 0;
  virtual void place(const uint8_t* codes, size_t slot, CodeBlock& block) const = 0;

  // Null if the codes say nothing about this query, which must outlive it.
  virtual std::unique_ptr<Scorer> scorer(const Query& query) const = 0;

  // If not, the index measures how its estimates compare with the keys' bounds.
  virtual bool knows_error() const = 0;

  CodeBlock empty_block() const;
};

}  // namespace fg
