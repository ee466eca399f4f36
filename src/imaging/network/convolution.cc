#include "imaging/network/convolution.h"

#include "base/cancel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/network/convolution.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, Convolution::kGroup>;
constexpr ptrdiff_t kLanes = hn::MaxLanes(Tag{});
constexpr int kVectors = Convolution::kGroup / kLanes;

// Twelve sums keep the multipliers busy, and fit in the registers.
constexpr int kPixels = std::max(12 / kVectors, 1);

// One group of filters at several pixels.
struct Tile {
  std::array<const float*, kPixels> windows;
  std::array<float*, kPixels> outputs;
  int count = 0;
};

void add_tile(const Convolution& layer, const float* weights, ptrdiff_t row_length,
              const Tile& tile) {
  const Tag tag;
  hn::Vec<Tag> sums[kPixels * kVectors];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 16
  for (int i = 0; i < kPixels * kVectors; ++i)
    sums[i] = hn::LoadU(tag, weights + i % kVectors * kLanes);
  const ptrdiff_t run = ptrdiff_t{layer.size} * layer.stored_inputs();
  for (ptrdiff_t row = 0; row < layer.size; ++row) {
    for (ptrdiff_t k = row * row_length; k < row * row_length + run; ++k) {
      weights += Convolution::kGroup;
#pragma GCC unroll 16
      for (int i = 0; i < kPixels * kVectors; ++i) {
        sums[i] = hn::MulAdd(hn::Set(tag, tile.windows[i / kVectors][k]),
                             hn::LoadU(tag, weights + i % kVectors * kLanes), sums[i]);
      }
    }
  }
#pragma GCC unroll 16
  for (int i = 0; i < kPixels * kVectors; ++i) {
    if (i / kVectors >= tile.count) break;
    float* output = tile.outputs[i / kVectors] + i % kVectors * kLanes;
    hn::StoreU(hn::Add(hn::LoadU(tag, output), sums[i]), tag, output);
  }
}

}  // namespace

void add_convolution(const Convolution& layer, const float* weights, const Activations& input,
                     Activations& output) {
  const int width = layer.output_side(input.size().width);
  const int area = width * layer.output_side(input.size().height);
  for (int group = 0; group < layer.outputs; group += Convolution::kGroup) {
    for (int first = 0; first < area; first += kPixels) {
      Tile tile{{}, {}, std::min(kPixels, area - first)};
      for (int i = 0; i < kPixels; ++i) {
        const auto [row, column] = std::div(first + std::min(i, tile.count - 1), width);
        tile.windows[i] =
            input.at(row * layer.stride - layer.padding(), column * layer.stride - layer.padding());
        tile.outputs[i] = output.at(row, column) + group;
      }
      add_tile(layer, weights + group * layer.filter_length(), input.row_length(), tile);
    }
  }
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(add_convolution);

void Layers::add_next(const Activations& input, Activations& output) {
  allow_cancel();
  HWY_DYNAMIC_DISPATCH(add_convolution)(next(), weights_, input, output);
  weights_ += next().weights();
  rest_ = rest_.subspan(1);
}

Activations Layers::apply_next(const Activations& input) {
  const cv::Size size(next().output_side(input.size().width),
                      next().output_side(input.size().height));
  Activations output(size, next().stored_outputs(), rest_.size() > 1 ? rest_[1].padding() : 0);
  add_next(input, output);
  return output;
}

}  // namespace fg
#endif
