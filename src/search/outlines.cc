#include "search/outlines.h"

#include <Eigen/Eigenvalues>

#include "gaussian/face_distance.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/outlines.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/bound_formulas-inl.h"
#include "search/row_mask-inl.h"

#ifndef FG_SEARCH_OUTLINE_BLOCK
#define FG_SEARCH_OUTLINE_BLOCK
namespace fg {
namespace {

struct OutlineBlock {
  Column<float> step;  // of the means; 0 in a slot that was never filled
  Column<float> bluntness_step;
  Column<float> doubt;  // of the sizes
  struct Landmark {
    std::array<Column<int8_t>, 3> mean;
    Column<int8_t> bluntness;
    std::array<Column<int8_t>, 2> sizes;
  };
  std::array<Landmark, kLandmarks> landmarks;
};

// The roots are good to 0.4%, so what is under them is lowered by twice that.
constexpr float kRootShare = 0.99F;

constexpr float kSizeStep = 1.F / 12;

// Twice a logarithm's tangent coordinates along grey and across it, in steps. Clamping only shrinks
// a difference.
std::array<float, 2> sizes_of(const std::array<float, 6>& tangent) {
  constexpr float kRoot2 = std::numbers::sqrt2_v<float>;
  const float diagonal = tangent[0] + tangent[3] + tangent[5];
  const float along = (diagonal + kRoot2 * (tangent[1] + tangent[2] + tangent[4])) / 3;
  const auto in_steps = [](float size) { return std::clamp(2 / kSizeStep * size, -127.F, 127.F); };
  return {in_steps(along), in_steps((diagonal - along) / kRoot2)};
}

struct OutlineProbe {
  struct Landmark {
    std::array<float, 3> mean;
    float l21, l31, l32;
    std::array<float, 3> inverse_pivot;
    float sharpness;
    std::array<float, 2> sizes;
  };
  std::array<Landmark, kLandmarks> landmarks;
};

}  // namespace
}  // namespace fg
#endif

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats all(float number) { return hn::Set(FloatTag{}, number); }
HWY_INLINE Floats rough_root(Floats x) { return x * hn::ApproximateReciprocalSqrt(x); }

// At most log₂ x, and within 0.02 of it.
HWY_INLINE Floats rough_log(Floats x) {
  const Floats bits =
      hn::ConvertTo(FloatTag{}, hn::BitCast(hn::RebindToSigned<FloatTag>{}, x)) * all(0x1p-23F) -
      all(127);
  const Floats fraction = bits - hn::Floor(bits);
  return bits + all(0.27F) * fraction * (all(1) - fraction);
}

// Of at most 4·(g + the softening) for each landmark.
HWY_INLINE Floats sum_of_logs(const OutlineProbe& probe, const OutlineBlock& rows, size_t slot,
                              const Ahead& coming) {
  constexpr int kTermsInProduct = 5;
  using vector_ops::load;
  const Floats step = load(&rows.step[slot]);
  const Floats bluntness_step = load(&rows.bluntness_step[slot]);
  const Floats doubt = load(&rows.doubt[slot]);
  const Floats lost = step * all(kMeanSlackInSteps) + all(kLeastMeanSlack);
  const Floats tiny = all(1e-20F);
  Floats logs = all(0);
  for (int first = 0; first < kLandmarks; first += kTermsInProduct) {
    Floats product = all(1);
#pragma GCC unroll 5
    for (int i = first; i < first + kTermsInProduct; ++i) {
      const OutlineProbe::Landmark& own = probe.landmarks[i];
      const OutlineBlock::Landmark& row = rows.landmarks[i];
      // Each slot's pass fetches its share of the landmark.
      constexpr size_t kShare = sizeof row * kFloats / kBlockRows;
      coming.fetch(offsetof(OutlineBlock, landmarks) + (slot / kFloats * kLandmarks + i) * kShare,
                   kShare);
      const auto gap = [&](int axis) HWY_ATTR {
        return hn::MulSub(load(&row.mean[axis][slot]), step, all(own.mean[axis]));
      };
      const Floats x = gap(0);
      const Floats y = gap(1);
      const Floats z = gap(2);
      const Floats v = hn::NegMulAdd(all(own.l21), x, y);
      const Floats w = hn::NegMulAdd(all(own.l32), v, hn::NegMulAdd(all(own.l31), x, z));
      const Floats under_probe =
          rough_root(tiny + x * x * all(own.inverse_pivot[0]) + v * v * all(own.inverse_pivot[1]) +
                     w * w * all(own.inverse_pivot[2]));
      const Floats length = rough_root(tiny + x * x + y * y + z * z) - lost;
      const Floats along = hn::Abs(load(&row.sizes[0][slot]) - all(own.sizes[0]));
      const Floats across = hn::Abs(load(&row.sizes[1][slot]) - all(own.sizes[1]));
      // Their product with a unit vector, which is at most their length.
      const Floats sizes = hn::Max(along, across) * all(0.92F * kSizeStep) +
                           hn::Min(along, across) * all(0.39F * kSizeStep);
      const Floats term = under_probe + load(&row.bluntness[slot]) * bluntness_step * length +
                          (sizes - (doubt + lost * all(own.sharpness)));
      product = product * (hn::Max(term, all(0)) + all(4 * kSoftening));
    }
    logs = logs + rough_log(product);
  }
  return logs;
}

}  // namespace

HWY_FLATTEN RowMask score_outlines(const OutlineProbe& probe, const OutlineBlock& rows,
                                   Ahead coming, float limit, Column<float>& scores) {
  coming.fetch(0, offsetof(OutlineBlock, landmarks));
  for (size_t slot = 0; slot < kBlockRows; slot += kFloats)
    hn::StoreU(sum_of_logs(probe, rows, slot, coming), FloatTag{}, &scores[slot]);
  RowMask near = 0;
  for (size_t slot = 0; slot < kBlockRows; slot += Lanes::kCount) {
    const Lanes octaves = load_lanes(&scores[slot]) - 2 * kLandmarks;
    const auto bound = face_bound<Lanes>(octaves * std::numbers::ln2_v<float>, 0);
    store_lanes(bound, &scores[slot]);
    near |= (mask_of(bound < limit) & mask_of(0 < load_lanes(&rows.step[slot]))) << slot;
  }
  return near;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(score_outlines);

namespace {

// At least the largest eigenvalue of a logarithm that is off by `slack` in tangent units.
float top_logarithm(const std::array<float, 6>& tangent, float slack) {
  constexpr float kRoot2 = std::numbers::sqrt2_v<float>;
  const auto [a, b, c, d, e, f] = tangent;
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
  solver.computeDirect(Eigen::Matrix3f{{kRoot2 * a, b, c}, {b, kRoot2 * d, e}, {c, e, kRoot2 * f}},
                       Eigen::EigenvaluesOnly);
  return solver.eigenvalues()[2] + kRoot2 * slack + 0.01F;
}

void encode(const KeyView& key, size_t slot, CodeBlock& block) {
  auto& rows = *reinterpret_cast<OutlineBlock*>(block[0].data());
  const float slack = kLogSlackInSteps * key.scales.second + 2 * kTangentError;
  std::array<float, kLandmarks> bluntness{};
  for (int i = 0; i < kLandmarks; ++i) {
    std::array<float, 6> logarithm{};
    for (int k = 0; k < 6; ++k) {
      logarithm[k] = key.scales.second *
                     static_cast<float>(key.codes[kMeanCodes + k * size_t{kLandmarks} + i]);
    }
    bluntness[i] = std::exp(-top_logarithm(logarithm, slack) / 2);
    OutlineBlock::Landmark& row = rows.landmarks[i];
    for (int axis = 0; axis < 3; ++axis) row.mean[axis][slot] = key.codes[axis * kLandmarks + i];
    const std::array<float, 2> sizes = sizes_of(logarithm);
    for (int k = 0; k < 2; ++k) row.sizes[k][slot] = static_cast<int8_t>(std::lrint(sizes[k]));
  }
  const float step = std::ranges::max(bluntness) / INT8_MAX;
  for (int i = 0; i < kLandmarks; ++i)
    rows.landmarks[i].bluntness[slot] = static_cast<int8_t>(bluntness[i] / step);
  rows.step[slot] = key.scales.step;
  rows.bluntness_step[slot] = kRootShare * step;
  rows.doubt[slot] = 2 * slack + 0.66F * kSizeStep;
}

class OutlineScorer final : public Scorer {
 public:
  explicit OutlineScorer(const FaceProbe& face) {
    const auto& columns = face.landmarks;
    const auto& [mean, logarithm] = columns.tangent;
    const auto& pivots = columns.inverse_pivot;
    for (int i = 0; i < kLandmarks; ++i) {
      probe_.landmarks[i] = {
          {mean[0][i], mean[1][i], mean[2][i]},
          columns.l21[i],
          columns.l31[i],
          columns.l32[i],
          {kRootShare * pivots[0][i], kRootShare * pivots[1][i], kRootShare * pivots[2][i]},
          columns.sharpness[i],
          sizes_of({logarithm[0][i], logarithm[1][i], logarithm[2][i], logarithm[3][i],
                    logarithm[4][i], logarithm[5][i]})};
    }
  }

  size_t layers() const override { return 1; }
  bool needs_centres() const override { return false; }

  RowMask score(size_t /*layer*/, const uint8_t* block, const Ahead& coming, float limit,
                Column<float>& scores) override {
    return HWY_DYNAMIC_DISPATCH(score_outlines)(
        probe_, *reinterpret_cast<const OutlineBlock*>(block), coming, limit, scores);
  }

 private:
  OutlineProbe probe_{};
};

class Outlines final : public Coder {
 public:
  std::vector<size_t> block_sizes() const override { return {sizeof(OutlineBlock)}; }
  Encode encoder(const KeyView& /*centre*/) const override { return encode; }
  bool knows_error() const override { return false; }
  double doubtful_share() const override { return 1.0 / 8; }

  std::unique_ptr<Scorer> scorer(const Query& query, Aim /*aim*/) const override {
    if (query.op() != Operator::usual || query.face() == nullptr) return nullptr;
    return std::make_unique<OutlineScorer>(*query.face());
  }
};

}  // namespace

std::unique_ptr<Coder> outline_coder() { return std::make_unique<Outlines>(); }

}  // namespace fg
#endif
