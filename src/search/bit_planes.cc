#include "search/bit_planes.h"

#include "search/quantiser.h"
#include "search/rotation.h"

namespace fg {
namespace {

constexpr std::array kLayers{Layer::sketch, Layer::coarse, Layer::fine};

// The mean, the rotation, the variances and each layer's bits follow it.
struct Head {
  float usual_norm;
  float live_axes;
};

float median_norm(std::span<const Key> keys) {
  std::vector<float> norms;
  for (const Key& key : keys) norms.push_back(1 / key.scales.inverse_norm);
  const auto median = norms.begin() + std::ssize(norms) / 2;
  std::ranges::nth_element(norms, median);
  return *median;
}

// Of unit length, so that no row counts for more than another.
Points directions_of_residuals(const Training& training) {
  constexpr size_t kMostNumbers = 1 << 22;
  const size_t count = std::min(training.keys.size(), kMostNumbers / training.mean.kind.width);
  Points residuals = points_of(training.keys.first(count));
  for (Eigen::Index i = 0; i < residuals.rows(); ++i) {
    residuals.row(i) -= points_of(training.centres.subspan(training.lists[i], 1));
    residuals.row(i).normalize();
  }
  return residuals;
}

class BitPlanes final : public Coder {
 public:
  BitPlanes(KeyKind kind, Unpacker stored)
      : head_(stored.value<Head>()),
        mean_(points_of(stored.keys(kind, 1))),
        rotation_(kind.width, stored),
        width_(rounded_up(kind.width, kBandAxes)) {
    Numbers variances(width_);
    stored.fill<float>({variances.data(), width_});
    std::vector<uint8_t> bits(width_ / kBandAxes);
    for (const Layer layer : kLayers) {
      stored.fill<uint8_t>(bits);
      row_size_ += layers_.emplace_back(layer, variances, head_.live_axes, bits).row_size();
    }
  }

  std::vector<size_t> block_sizes() const override {
    std::vector<size_t> sizes(layers_.size());
    std::ranges::transform(layers_, sizes.begin(), &Quantiser::block_size);
    return sizes;
  }

  KeyKind origin_kind() const override { return {0, static_cast<uint16_t>(width_), 0}; }

  std::vector<Key> origins_of(std::span<const Key> centres) const override {
    std::vector<Key> origins;
    for (size_t i = 0; i < centres.size(); ++i) {
      const Points point = turned(points_of(centres.subspan(i, 1)));
      origins.push_back(key_of(point_at(origin_kind(), {point.data(), width_})));
    }
    return origins;
  }

  RowMatrix<uint8_t> encode(std::span<const Key> keys,
                            std::span<const KeyView> origins) const override {
    const Points points = turned(points_of(keys));
    RowMatrix<uint8_t> codes(keys.size(), row_size_);
    Numbers origin(width_);
    for (Eigen::Index i = 0; i < codes.rows(); ++i) {
      origins[i].decode({origin.data(), width_});
      const Numbers residual = points.row(i).transpose().array() - origin;
      for (uint8_t* row = codes.row(i).data(); const Quantiser& layer : layers_)
        layer.encode(residual, origin, keys[i].scales, std::exchange(row, row + layer.row_size()));
    }
    return codes;
  }

  void place(const uint8_t* codes, size_t slot, CodeBlock& block) const override {
    for (size_t i = 0; const Quantiser& layer : layers_)
      layer.place(std::exchange(codes, codes + layer.row_size()), slot, block[i++].data());
  }

  std::unique_ptr<Scorer> scorer(const Query& query) const override;
  bool knows_error() const override { return true; }

 private:
  class PlaneScorer;

  Points turned(const Points& points) const {
    return rotation_.turn(points.rowwise() - mean_, width_);
  }

  Head head_;
  Direction mean_;
  Rotation rotation_;
  size_t width_;
  std::vector<Quantiser> layers_;
  size_t row_size_ = 0;
};

class BitPlanes::PlaneScorer final : public Scorer {
 public:
  // An angle allows the probe any length, and the rows' is best.
  PlaneScorer(const BitPlanes& coder, const Query& query)
      : coder_(coder),
        angle_{query.is_angular() ? coder.head_.usual_norm : 0, query.cosine_margin(),
               query.is_product() ? query.norm() : 0},
        probe_(coder
                   .turned(Direction::Map(query.target().data(), coder.mean_.size()) *
                           (query.is_angular() ? angle_.norm : 1))
                   .transpose()) {}

  bool take_aim(Aim aim) override {
    layer_ = aim.kind == Aim::estimate       ? Layer::sketch
             : aim.kind == Aim::bound_within ? Layer::coarse
                                             : Layer::fine;
    scan_ = coder_.layers_[static_cast<size_t>(layer_)].scan_for(probe_, aim);
    return true;
  }

  Stream stream() const override { return codes_of(static_cast<size_t>(layer_)); }
  double doubtful_share() const override { return layer_ == Layer::sketch ? 1.0 / 128 : 1.0 / 64; }
  bool needs_origins() const override { return true; }

  // A key costs about as much as fifty rows' finer codes.
  void enter_list(const KeyView& origin) override {
    if (layer_ == Layer::coarse && doubtful_ > 256 + scored_ / 50) take_aim({Aim::bound});
    list_ = measure_origin(scan_, origin);
  }

  RowMask score(const uint8_t* block, const Ahead& coming, float limit,
                Column<float>& scores) override {
    const RowMask near = score_planes({scan_, list_, angle_, coming}, block, limit, scores);
    scored_ += kBlockRows;
    if (near != 0) doubtful_ += std::popcount(near);
    return near;
  }

 private:
  const BitPlanes& coder_;
  Angle angle_;
  Numbers probe_;
  Layer layer_ = Layer::fine;
  PlaneScan scan_{};
  FromOrigin list_{};
  size_t scored_ = 0;
  size_t doubtful_ = 0;
};

std::unique_ptr<Scorer> BitPlanes::scorer(const Query& query) const {
  const bool is_served =
      query.op() == Operator::usual || query.op() == Operator::cosine || query.is_product();
  if (!is_served || !is_codable_norm(query.point().inverse_norm)) return nullptr;
  return std::make_unique<PlaneScorer>(*this, query);
}

}  // namespace

std::vector<uint8_t> train_bit_planes(const Training& training) {
  const Points sample = directions_of_residuals(training);
  Numbers measured;
  const Rotation rotation(sample, measured);
  // A small sample makes the last axes look thinner than they are.
  const float floor =
      0.01F / static_cast<float>(sample.cols()) + 0.5F / static_cast<float>(sample.rows());
  Numbers variances =
      Numbers::Constant(static_cast<Eigen::Index>(rounded_up(sample.cols(), kBandAxes)), floor);
  variances.head(sample.cols()) += measured;

  std::vector<uint8_t> bytes;
  append(bytes_of_one(Head{median_norm(training.keys), (measured / (measured + floor)).sum()}),
         bytes);
  append_key(training.mean, bytes);
  rotation.append_to(bytes);
  append(bytes_of(std::span<const float>(variances.data(), variances.size())), bytes);
  for (const Layer layer : kLayers) append(bits_for(layer, variances, training.rows), bytes);
  return bytes;
}

std::unique_ptr<Coder> load_bit_planes(KeyKind kind, Bytes trained) {
  return std::make_unique<BitPlanes>(kind, Unpacker(trained));
}

}  // namespace fg
