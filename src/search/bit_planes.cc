#include "search/bit_planes.h"

#include <numbers>

#include "search/bit_plane_kernel.h"
#include "search/rotation.h"

namespace fg {
namespace {

using Numbers = Eigen::ArrayXf;

constexpr size_t kPlanes = 5;

constexpr float kLevels = 1 << kPlanes;

// Two planes alone would rule out little more than one does.
constexpr std::array<size_t, kMostLayers> kPlanesOfLayer{1, 2, 2};

// The best step for 32 even levels of a normal number, in standard deviations.
constexpr float kStep = 0.188F;

// Covers the rounding of floats, as a share of the terms that are summed.
constexpr float kRounding = 1e-4F;

Numbers decoded(const KeyView& key) {
  Numbers numbers(key.kind.width);
  key.decode({numbers.data(), key.kind.width});
  return numbers;
}

float length_of(const Numbers& numbers) { return numbers.matrix().norm(); }

// How many standard deviations a normal number passes with this chance.
float deviations_for(double chance) {
  float deviations = 0;
  while (std::erfc(deviations / std::numbers::sqrt2) / 2 > chance && deviations < 9)
    deviations += 1.F / 16;
  return deviations;
}

// Sets one plane's bits of one row.
void put_bits(const uint8_t* levels, size_t width, size_t plane, size_t slot, uint8_t* bytes) {
  const size_t shift = shift_of_slot(slot);
  bytes += byte_of_slot(slot);
  for (size_t i = 0; i < width; i += kGroupNumbers, bytes += kGroupBytes) {
    const uint32_t four =
        levels[i] | levels[i + 1] << 8 | levels[i + 2] << 16 | levels[i + 3] << 24;
    // The product gathers each byte's lowest bit in the top byte.
    const uint32_t bits = (four >> (kPlanes - 1 - plane) & 0x01010101) * 0x01020408 >> 24;
    *bytes = (*bytes & ~(15U << shift)) | bits << shift;
  }
}

class BitPlanes final : public Coder {
 public:
  BitPlanes(const KeyView& mean, float usual_norm)
      : mean_(decoded(mean)), usual_norm_(usual_norm), rotation_(mean.kind.width) {}

  std::vector<size_t> block_sizes() const override {
    std::vector<size_t> sizes;
    sizes.reserve(kMostLayers);
    for (const size_t planes : kPlanesOfLayer)
      sizes.push_back(sizeof(RowFits) + planes * plane_size());
    sizes[0] += sizeof(RowLengths);
    return sizes;
  }

  Encode encoder(const KeyView& centre) const override {
    return [this, numbers = decoded(centre), turned = rotation_(decoded(centre) - mean_)](
               const KeyView& key, size_t slot, CodeBlock& block) {
      encode(key, rotation_(decoded(key) - numbers), turned, slot, block);
    };
  }

  std::unique_ptr<Scorer> scorer(const Query& query, Aim aim) const override;
  bool knows_error() const override { return true; }
  double doubtful_share() const override { return 1.0 / 128; }

 private:
  class PlaneScorer;

  size_t plane_size() const { return rotation_.width() / kGroupNumbers * kGroupBytes; }
  void encode(const KeyView& key, const Numbers& residual, const Numbers& centre, size_t slot,
              CodeBlock& block) const;

  Numbers mean_;
  float usual_norm_;
  Rotation rotation_;
};

void BitPlanes::encode(const KeyView& key, const Numbers& residual, const Numbers& centre,
                       size_t slot, CodeBlock& block) const {
  const float length = length_of(residual);
  const float step = kStep * length / std::sqrt(static_cast<float>(residual.size())) + 1e-30F;
  const Eigen::ArrayXi levels = (residual / step + kLevels / 2).max(0).min(kLevels - 1).cast<int>();
  const Eigen::Array<uint8_t, Eigen::Dynamic, 1> bytes = levels.cast<uint8_t>();
  const float least_length = std::max(length - key.scales.error, 0.F);

  auto& lengths = *reinterpret_cast<RowLengths*>(block[0].data());
  lengths.residual[slot] = length + key.scales.error;
  lengths.norm[slot] = 1 / key.scales.inverse_norm;
  Numbers code(levels.size());
  for (size_t layer = 0, plane = 0; layer < kMostLayers; ++layer) {
    uint8_t* start = block[layer].data() + (layer == 0 ? sizeof(RowLengths) : 0);
    for (size_t i = 0; i < kPlanesOfLayer[layer]; ++i)
      put_bits(bytes.data(), bytes.size(), plane++, slot,
               start + sizeof(RowFits) + i * plane_size());

    code = levels.unaryExpr([&](int level) { return level >> (kPlanes - plane); }).cast<float>() -
           static_cast<float>((1 << plane) - 1) / 2;
    // The first scale makes an estimate unbiased, and the others make the error least.
    const float along = (code * residual).sum();
    const float scale =
        layer == 0 ? length * length / (along + 1e-30F) : along / code.square().sum();
    auto& fits = *reinterpret_cast<RowFits*>(start);
    fits.scale[slot] = scale;
    fits.error[slot] =
        (residual - scale * code).matrix().norm() + kRounding * length + key.scales.error;
    fits.offset[slot] =
        (1 - kRounding) * least_length * least_length + 2 * scale * (code * centre).sum();
  }
}

// ‖q − x‖² = ‖q − c‖² + ‖r‖² − 2(q − c)·r, for a probe q and a row x = c + r. Cauchy–Schwarz bounds
// what the codes of r and the tables of q lose. After the rotation that loss is nearly normal, and
// √d times smaller.
class BitPlanes::PlaneScorer final : public Scorer {
 public:
  PlaneScorer(const BitPlanes& coder, const Query& query, Aim aim)
      : layers_(aim.kind == Aim::estimate ? 1
                : aim.kind == Aim::guess  ? 2
                                          : kMostLayers),
        probe_(Numbers::Map(query.target().data(), coder.mean_.size())),
        centre_(probe_.size()) {
    // An angle allows the probe any length, and the rows' is best.
    scan_.norm = query.is_angular() ? coder.usual_norm_ : 0;
    scan_.margin = query.cosine_margin();
    if (query.is_angular()) probe_ *= coder.usual_norm_;
    const Numbers turned = coder.rotation_(probe_ - coder.mean_);
    from_mean_ = length_of(turned);
    table_error_ = make_tables(turned);

    const float spread = 1 / std::sqrt(static_cast<float>(turned.size() - 1));
    caution_ = aim.kind == Aim::estimate ? std::min(deviations_for(aim.risk) * spread, 1.F)
               : aim.kind == Aim::bound  ? 1
                                         : 0;
  }

  size_t layers() const override { return layers_; }
  bool needs_centres() const override { return true; }

  void enter_list(const KeyView& centre) override {
    centre.decode({centre_.data(), centre.kind.width});
    const float distance = (probe_ - centre_).matrix().norm();
    scan_.centre_squared = (1 - kRounding) * distance * distance - 1e-34F;
    scan_.error_weight = 2 * caution_ * distance;
    scan_.length_weight = 2 * caution_ * table_error_ + kRounding * (2 * from_mean_ + distance);
  }

  RowMask score(size_t layer, const uint8_t* block, const Ahead& coming, float limit,
                Column<float>& scores) override {
    return score_planes(scan_, {block, layer == 0, kPlanesOfLayer[layer], coming}, limit,
                        layer + 1 == layers_ ? &scores : nullptr);
  }

 private:
  // The probe is rounded to whole units, so that the tables are exact. Returns what that loses.
  float make_tables(const Numbers& probe) {
    constexpr float kLargestSum = UINT8_MAX - kGroupNumbers;
    const auto groups = probe.reshaped(kGroupNumbers, probe.size() / kGroupNumbers);
    const float unit = groups.abs().colwise().sum().maxCoeff() / kLargestSum + 1e-30F;
    const Numbers whole = (probe / unit).rint();
    scan_.unit = 2 * unit;
    scan_.middle = whole.abs().sum() / 2;
    scan_.tables.resize(probe.size() / kGroupNumbers * kGroupBytes);
    uint8_t* table = scan_.tables.data();
    for (const float* group = whole.data(); group != whole.data() + whole.size();
         group += kGroupNumbers, table += kGroupBytes) {
      for (size_t i = 0; i < kGroupNumbers; ++i)
        table[0] -= static_cast<int>(std::min(group[i], 0.F));
      for (size_t i = 0; i < kGroupNumbers; ++i) {
        for (size_t lower = 0; lower < size_t{1} << i; ++lower)
          table[size_t{1} << i | lower] = table[lower] + static_cast<int>(group[i]);
      }
    }
    return length_of(probe - unit * whole);
  }

  size_t layers_;
  Numbers probe_;
  Numbers centre_;
  float from_mean_;
  float table_error_;
  float caution_;  // the share of the worst error that is allowed for
  PlaneScan scan_{};
};

std::unique_ptr<Scorer> BitPlanes::scorer(const Query& query, Aim aim) const {
  const double inverse_norm = query.point().inverse_norm;
  const bool is_served = query.op() == Operator::usual || query.op() == Operator::cosine;
  if (!is_served || !is_codable_norm(inverse_norm)) return nullptr;
  return std::make_unique<PlaneScorer>(*this, query, aim);
}

}  // namespace

std::unique_ptr<Coder> bit_plane_coder(const KeyView& mean, float usual_norm) {
  return std::make_unique<BitPlanes>(mean, usual_norm);
}

}  // namespace fg
