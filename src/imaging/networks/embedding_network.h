#pragma once

#include "imaging/networks/network.h"

namespace fg {

// A manifest's network: from a square picture to a vector.
class EmbeddingNetwork {
 public:
  // Runs it once, so that a manifest that does not suit it is an error whatever the photo.
  EmbeddingNetwork(const Installation& installation, Manifest manifest);

  std::vector<float> embed(const cv::Mat3b& picture) const;

  size_t dimensions() const { return dimensions_; }

  // A text that changes whenever the vectors would.
  std::string makings() const;

 private:
  std::vector<float> run(const cv::Mat3b& picture) const;

  Manifest manifest_;
  Network network_;
  bool takes_channels_last_;
  size_t dimensions_;
};

}  // namespace fg
