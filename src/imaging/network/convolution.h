#pragma once

#include "imaging/models/network_layout.h"
#include "imaging/network/activations.h"

namespace fg {

// Applies a network's layers one after another.
class Layers {
 public:
  template <class Model>
  explicit Layers(const Model& model) : rest_(Model::kLayers), weights_(model.weights.data()) {}

  bool is_done() const { return rest_.empty(); }
  const Convolution& next() const { return rest_.front(); }

  // Adds the next layer's response to the top left of `output`.
  void add_next(const Activations& input, Activations& output);

  Activations apply_next(const Activations& input);

 private:
  std::span<const Convolution> rest_;
  const float* weights_;
};

}  // namespace fg
