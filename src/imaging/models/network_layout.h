#pragma once

#include <functional>
#include <numeric>

#include "imaging/models/layout.h"

namespace fg {

struct Convolution {
  // Filters are stored in groups: the biases, and then each weight of the window, of all of them.
  // Channels of zeros fill the last group.
  static constexpr int kGroup = 16;

  int inputs, outputs, size, stride;

  constexpr int padding() const { return stride == 1 ? size / 2 : 0; }
  constexpr int output_side(int side) const { return (side + 2 * padding() - size) / stride + 1; }
  constexpr int stored_inputs() const { return inputs == 3 ? inputs : whole_groups(inputs); }
  constexpr int stored_outputs() const { return whole_groups(outputs); }
  constexpr ptrdiff_t filter_length() const { return 1 + size * size * stored_inputs(); }
  constexpr ptrdiff_t weights() const { return stored_outputs() * filter_length(); }

  static constexpr int whole_groups(int count) { return (count + kGroup - 1) / kGroup * kGroup; }
};

template <auto kConvolutions>
struct alignas(64) Network {
  static constexpr auto kLayers = kConvolutions;
  static constexpr std::string_view kRemedy = kMakeModels;

  std::array<float, std::transform_reduce(kLayers.begin(), kLayers.end(), ptrdiff_t{0}, std::plus(),
                                          std::mem_fn(&Convolution::weights))>
      weights;
  std::array<float, 3> mean_colour;
};

// A first layer, and then residual blocks of two.
constexpr auto resnet_layers() {
  std::array<Convolution, 29> layers{{{3, 32, 7, 2}}};
  auto* last = layers.begin();
  for (const auto& [channels, blocks] : {std::pair{32, 3}, {64, 4}, {128, 3}, {256, 3}, {256, 1}}) {
    for (int i = 0; i < 2 * blocks; ++i, ++last) {
      last[1] = {last->outputs, channels, 3, i == 0 && last != layers.begin() ? 2 : 1};
    }
  }
  return layers;
}

// dlib's face recognition network.
struct ResnetModel : Network<resnet_layers()> {
  static constexpr std::string_view kFile = "resnet.model";
  static constexpr int kPixels = 150;
  static constexpr int kOutputs = 128;

  std::array<float, size_t{kOutputs} * kLayers.back().outputs> last_layer;  // input after input
};

inline constexpr std::array<Convolution, 7> kTurnedFaceLayers{{{3, 16, 5, 2},
                                                               {16, 32, 5, 2},
                                                               {32, 32, 5, 2},
                                                               {32, 45, 5, 1},
                                                               {45, 45, 5, 1},
                                                               {45, 45, 5, 1},
                                                               {45, 1, 9, 1}}};

// dlib's max-margin face detector (King, 2015).
struct TurnedFaceModel : Network<kTurnedFaceLayers> {
  static constexpr std::string_view kFile = "turned_faces.model";
  static constexpr double kBoxPixels = 80;
};

}  // namespace fg
