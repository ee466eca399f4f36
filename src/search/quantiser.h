#pragma once

// One layer of a vector's codes: how a residual becomes bit planes, and a probe their tables.

#include "search/bit_budget.h"
#include "search/bit_plane_kernel.h"

namespace fg {

using Numbers = Eigen::ArrayXf;

// Covers the rounding of floats, as a share of the terms that are summed.
inline constexpr float kRounding = 1e-4F;

class Quantiser {
 public:
  // `live_axes` is how many really vary, since the variances have a floor.
  Quantiser(Layer layer, const Numbers& variances, float live_axes, std::span<const uint8_t> bits);

  size_t block_size() const { return sizeof(BlockFits) + groups_ * kGroupBytes; }
  size_t row_size() const { return sizeof(RowFit) + groups_ / 2; }

  // Both are turned, and the origin is from the mean.
  void encode(const Numbers& residual, const Numbers& origin, const Scales& key,
              uint8_t* row) const;
  void place(const uint8_t* row, size_t slot, uint8_t* block) const;

  // For a probe, turned and from the mean.
  PlaneScan scan_for(const Numbers& probe, Aim aim) const;

 private:
  struct Fit {
    Numbers levels;
    float scale;
    float error;
  };
  Fit fit(const Numbers& residual, float amplitude) const;

  bool is_unbiased_;
  float live_axes_;
  float usual_length_;                // of a residual
  std::vector<size_t> plane_widths_;  // in axes, from the lowest bit's, which has all that have any
  size_t groups_ = 0;
  Numbers steps_;
  Numbers inverse_steps_;
  Numbers top_levels_;
  Numbers weights_;  // which make a probe and an error alike in shape, and so their bound tight
  Numbers inverse_weights_;
  float usual_error_;
  float code_length_;  // for each unit of error, at most
};

}  // namespace fg
