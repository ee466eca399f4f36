#include "imaging/networks/embedding_network.h"

#include <fmt/format.h>

#include <opencv2/core.hpp>

namespace fg {

EmbeddingNetwork::EmbeddingNetwork(const Installation& installation, Manifest manifest)
    : manifest_(std::move(manifest)),
      network_(installation, manifest_.network, manifest_.checksums),
      takes_channels_last_(network_.takes_channels_last()),
      dimensions_(run(cv::Mat3b(manifest_.size, manifest_.size, cv::Vec3b::all(100))).size()) {
  if (dimensions_ == 0 || dimensions_ > kMaxDimensions) {
    throw network_.error(fmt::format("it gives {} numbers, and a facevector holds 1 to {}",
                                     dimensions_, kMaxDimensions));
  }
  if (manifest_.dimensions && std::cmp_not_equal(*manifest_.dimensions, dimensions_)) {
    throw network_.error(fmt::format("it gives {} numbers, and its manifest says {}", dimensions_,
                                     *manifest_.dimensions));
  }
}

std::vector<float> EmbeddingNetwork::embed(const cv::Mat3b& picture) const {
  std::vector<float> numbers = run(picture);
  if (manifest_.mirror) {
    cv::Mat3b mirrored;
    cv::flip(picture, mirrored, 1);
    cv::addWeighted(numbers, 0.5, run(mirrored), 0.5, 0, numbers);
  }
  if (manifest_.unit_length) {
    if (cv::norm(numbers) == 0) throw network_.error("it gives only zeros");
    cv::normalize(numbers, numbers);
  }
  return numbers;
}

std::string EmbeddingNetwork::makings() const {
  const auto& [is_bgr, mean, scale] = manifest_.pixels;
  return fmt::format("{} [{}] {} {} {} {} {} {}", network_.checksum(),
                     fmt::join(manifest_.outputs, " "), manifest_.size, is_bgr,
                     fmt::join(mean, " "), fmt::join(scale, " "), manifest_.mirror,
                     manifest_.unit_length);
}

std::vector<float> EmbeddingNetwork::run(const cv::Mat3b& picture) const {
  const Tensor input = tensor_of(picture, manifest_.pixels, takes_channels_last_);
  std::vector<float> numbers = std::move(network_.run(input, manifest_.outputs).at(0).numbers);
  if (!cv::checkRange(numbers)) throw network_.error("it gives numbers that are not finite");
  return numbers;
}

}  // namespace fg
