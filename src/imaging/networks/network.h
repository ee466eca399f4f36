#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

#include "imaging/installation.h"
#include "imaging/networks/session.h"

namespace fg {

// An ONNX file, ready to run. Each of its errors names the file.
class Network {
 public:
  // If `known` has a checksum for the file, it must be right.
  Network(const Installation& installation, const std::string& file, const Checksums& known);

  uint64_t checksum() const { return checksum_; }
  bool takes_channels_last() const;

  // The outputs of these names. With no name, the first.
  std::vector<Tensor> run(const Tensor& input, std::span<const std::string> outputs = {}) const;

  Error error(std::string_view reason) const;

 private:
  std::filesystem::path path_;
  uint64_t checksum_;
  std::unique_ptr<InferenceSession> session_;
};

// A batch of one picture.
Tensor tensor_of(const cv::Mat3b& rgb, const PixelFormat& format, bool channels_last = false);

}  // namespace fg
