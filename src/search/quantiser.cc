#include "search/quantiser.h"

namespace fg {
namespace {

float length_of(const auto& numbers) { return numbers.matrix().norm(); }

}  // namespace

Quantiser::Quantiser(Layer layer, const Numbers& variances, float live_axes,
                     std::span<const uint8_t> bits)
    : is_unbiased_(layer == Layer::sketch),
      live_axes_(live_axes),
      usual_length_(std::sqrt(variances.sum())) {
  const auto by_bits = [&](auto of) -> Numbers {
    return Numbers::NullaryExpr(
        variances.size(), [&](Eigen::Index axis) -> float { return of(bits[axis / kBandAxes]); });
  };
  for (uint8_t plane = 0; plane < bits[0]; ++plane) {
    plane_widths_.push_back(kBandAxes *
                            std::ranges::count_if(bits, [&](auto b) { return b > plane; }));
    groups_ += plane_widths_.back() / kGroupNumbers;
  }
  steps_ = variances.sqrt() * by_bits([](int b) { return kBestStep[b]; });
  inverse_steps_ = (steps_ > 0).select(steps_.inverse(), 0);
  top_levels_ = by_bits([](int b) { return static_cast<float>((1 << b) - 1); });

  const Numbers kept = by_bits([](int b) { return 1 - kLeastError[b] * kLeastError[b]; });
  const float gain = is_unbiased_ ? variances.sum() / (variances * kept).sum() : 1;
  const Numbers errors = (variances * (1 - gain * (2 - gain) * kept)).sqrt();
  weights_ = is_unbiased_ ? errors : (errors / variances.sqrt()).sqrt().eval();
  weights_ /= weights_.maxCoeff();
  inverse_weights_ = weights_.inverse();
  usual_error_ = length_of(errors * inverse_weights_);
  code_length_ =
      1.25F * gain * length_of((variances * kept).sqrt() * inverse_steps_) / usual_error_;
}

// One scale makes an estimate unbiased, and another makes the error least.
Quantiser::Fit Quantiser::fit(const Numbers& residual, float amplitude) const {
  Numbers levels = (residual * inverse_steps_ * (1 / amplitude) + (top_levels_ + 1) / 2)
                       .max(0)
                       .min(top_levels_)
                       .cast<int>()
                       .cast<float>();
  const Numbers code = (levels - top_levels_ / 2) * steps_;
  const float length = length_of(residual);
  const float scale = Half::nearest(
      is_unbiased_
          ? length * length / ((code * residual).sum() + 1e-4F * length * usual_length_ + 1e-37F)
          : (code * residual * inverse_weights_.square()).sum() /
                (code * inverse_weights_).square().sum());
  return {std::move(levels), scale, length_of((residual - scale * code) * inverse_weights_)};
}

void Quantiser::encode(const Numbers& residual, const Numbers& origin, const Scales& key,
                       uint8_t* row) const {
  const float length = length_of(residual);
  float amplitude = length / usual_length_ + 1e-20F;
  Fit best = fit(residual, amplitude);
  // A row that is unlike the sample may need wider steps.
  while (best.error > 1.3F * amplitude * usual_error_) {
    amplitude *= 1.5F;
    Fit wider = fit(residual, amplitude);
    if (!(wider.error < best.error)) break;
    best = std::move(wider);
  }

  const auto code = best.levels - top_levels_ / 2;
  const Numbers products = 2 * best.scale * code * steps_ * origin;
  // It also stands for the code's length, by which the tables' rounding is multiplied.
  const float error = std::max(best.error + kRounding * length_of(residual * inverse_weights_),
                               best.scale * length_of(code) / code_length_);
  const RowFit fit{
      (1 - kRounding) * length * length + products.sum() - kRounding * products.abs().sum(),
      Half::nearest(best.scale), Half::above(error),
      Half::above(key.error + kRounding * (length + length_of(origin))),
      Half::nearest(1 / key.inverse_norm)};
  row = std::ranges::copy(bytes_of_one(fit), row).out;

  const Eigen::Array<uint8_t, Eigen::Dynamic, 1> levels = best.levels.cast<uint8_t>();
  for (size_t plane = plane_widths_.size(); plane-- > 0;) {
    for (const uint8_t* eight = levels.data(); eight < levels.data() + plane_widths_[plane];
         eight += 8) {
      // The product gathers each byte's lowest bit in the top byte.
      *row++ = (value_at<uint64_t>(eight) >> plane & 0x0101010101010101) * 0x0102040810204080 >> 56;
    }
  }
}

void Quantiser::place(const uint8_t* row, size_t slot, uint8_t* block) const {
  const auto fit = value_at<RowFit>(row);
  auto& fits = *reinterpret_cast<BlockFits*>(block);
  fits.offset[slot] = fit.offset;
  fits.scale[slot] = fit.scale;
  fits.error[slot] = fit.error;
  fits.slack[slot] = fit.slack;
  fits.norm[slot] = fit.norm;

  for (size_t group = 0; const uint8_t two : Bytes(row + sizeof fit, groups_ / 2)) {
    set_group(block + sizeof fits, group++, slot, two & 15U);
    set_group(block + sizeof fits, group++, slot, two >> 4);
  }
}

// The probe is rounded to whole units, so that the tables are exact. Cauchy–Schwarz bounds what
// that and the codes lose. The loss is a sum over many axes, so it is nearly normal, and √d times
// smaller.
PlaneScan Quantiser::scan_for(const Numbers& probe, Aim aim) const {
  const auto width = static_cast<Eigen::Index>(plane_widths_[0]);
  const Numbers stepped = (probe * steps_).head(width);
  const float unit = table_unit(stepped);
  const Numbers whole = (stepped / unit).rint();
  const float lost =
      (stepped - unit * whole).matrix().stableNorm() + kRounding * stepped.matrix().stableNorm();
  const float caution =
      aim.kind == Aim::guess ? 0
      : aim.kind == Aim::estimate
          ? std::min(deviations_for(aim.risk) / std::sqrt(std::max(live_axes_ - 1, 1.F)), 1.F)
          : 1;
  return {.tables = tables_of(whole),
          .plane_widths = plane_widths_,
          .probe = probe.data(),
          .weights = weights_.data(),
          .middle = (whole.abs() * top_levels_.head(width)).sum() / 2,
          .unit = 2 * unit,
          .caution = caution,
          .table_error = lost * code_length_,
          .slack = kRounding * length_of(probe)};
}

}  // namespace fg
