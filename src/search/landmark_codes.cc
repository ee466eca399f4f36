#include "search/landmark_codes.h"

#include "base/cancel.h"
#include "gaussian/face_distance.h"
#include "search/bound_kernels.h"
#include "search/landmark_kernel.h"
#include "search/split.h"

namespace fg {
namespace {

// The nth codewords of all landmarks make up a face, which is kept as a key.
class Codebooks {
 public:
  explicit Codebooks(const Points& words) : books_(kLandmarks) {
    for (int word = 0; word < words.rows(); ++word) {
      for (int i = 0; i < kLandmarks; ++i) {
        for (int k = 0; k < Gaussian::kNumbers; ++k) {
          const float number = words(word, k * kLandmarks + i);
          books_[i].numbers[k][word] = number;
          books_[i].half_squares[word] += number * number / 2;
        }
      }
    }
  }

  RowMatrix<uint8_t> codes_of(const Points& points) const {
    RowMatrix<uint8_t> codes(points.rows(), kLandmarks);
    for (int i = 0; i < kLandmarks; ++i) find_codewords(books_[i], i, points, codes);
    return codes;
  }

 private:
  std::vector<Codebook> books_;
};

// A codeword that has lost all its points stays where it was.
void move_codewords(const Points& points, Points& words) {
  const RowMatrix<uint8_t> codes = Codebooks(words).codes_of(points);
  Points counts = Points::Zero(kCodewords, kLandmarks);
  for (Eigen::Index row = 0; row < points.rows(); ++row) {
    for (int i = 0; i < kLandmarks; ++i) {
      const auto own = Eigen::seqN(i, Eigen::fix<Gaussian::kNumbers>, kLandmarks);
      const int word = codes(row, i);
      words(word, own) += (points(row, own) - words(word, own)) / ++counts(word, i);
    }
  }
}

class TableScorer final : public Scorer {
 public:
  TableScorer(const Query& query, std::span<const Key> words) : query_(query), words_(words) {}

  // A codeword is too far from its rows to bound anything.
  bool take_aim(Aim aim) override {
    if (aim.kind != Aim::estimate && aim.kind != Aim::guess) return false;
    if (!tables_) make_tables();
    return true;
  }

  Stream stream() const override { return codes_of(0); }
  double doubtful_share() const override { return 1.0 / 16; }

  RowMask score(const uint8_t* block, const Ahead& coming, float limit,
                Column<float>& scores) override {
    return score_landmarks(*tables_, *reinterpret_cast<const LandmarkBlock*>(block), coming, limit,
                           scores);
  }

 private:
  void make_tables() {
    const float first_step = 0.5F - kStepsInNat * std::log(static_cast<float>(kSoftening));
    LandmarkTables& tables = tables_.emplace();
    for (size_t word = 0; word < kCodewords; ++word) {
      const std::array<float, kLandmarks> logs = softened_logs(query_, words_[word]);
      for (int i = 0; i < kLandmarks; ++i)
        tables[i][word] = static_cast<uint8_t>(std::min(255.F, kStepsInNat * logs[i] + first_step));
    }
  }

  const Query& query_;
  std::span<const Key> words_;
  std::optional<LandmarkTables> tables_;
};

class LandmarkCodes final : public Coder {
 public:
  explicit LandmarkCodes(std::vector<Key> words)
      : words_(std::move(words)), books_(points_of(words_)) {}

  std::vector<size_t> block_sizes() const override { return {sizeof(LandmarkBlock)}; }

  RowMatrix<uint8_t> encode(std::span<const Key> keys,
                            std::span<const KeyView> /*origins*/) const override {
    return books_.codes_of(points_of(keys));
  }

  void place(const uint8_t* codes, size_t slot, CodeBlock& block) const override {
    auto& rows = *reinterpret_cast<LandmarkBlock*>(block[0].data());
    for (int i = 0; i < kLandmarks; ++i) rows.codes[i][slot] = codes[i];
    rows.filled |= RowMask{1} << slot;
  }

  std::unique_ptr<Scorer> scorer(const Query& query) const override {
    return query.face() == nullptr ? nullptr : std::make_unique<TableScorer>(query, words_);
  }

  bool knows_error() const override { return false; }

 private:
  std::vector<Key> words_;
  Codebooks books_;
};

}  // namespace

std::vector<uint8_t> train_landmark_codes(std::span<const Key> sample) {
  constexpr size_t kMostPoints = 32 * kCodewords;
  constexpr int kIterations = 6;
  const Points points = points_of(sample.first(std::min(sample.size(), kMostPoints)));
  Points words(kCodewords, points.cols());
  for (Eigen::Index i = 0; i < words.rows(); ++i) words.row(i) = points.row(i % points.rows());
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    allow_cancel();
    move_codewords(points, words);
  }
  std::vector<uint8_t> bytes;
  for (const auto& word : words.rowwise())
    append_key(key_of(point_at(sample[0].kind, {word.data(), kFaceNumbers})), bytes);
  return bytes;
}

std::unique_ptr<Coder> load_landmark_codes(KeyKind kind, Bytes trained) {
  return std::make_unique<LandmarkCodes>(Unpacker(trained).keys(kind, kCodewords));
}

}  // namespace fg
