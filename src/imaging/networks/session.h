#pragma once

// The seam to ONNX Runtime, which is optional, and so lies in a library of its own.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace fg {

struct Tensor {
  std::vector<int64_t> shape;
  std::vector<float> numbers;
};

class InferenceSession {
 public:
  virtual ~InferenceSession() = default;

  // A free length is negative.
  virtual std::vector<int64_t> input_shape() const = 0;

  // The outputs of these names. With no name, the first.
  virtual std::vector<Tensor> run(const Tensor& input, std::span<const std::string> outputs) = 0;
};

// The library's one exported symbol. The caller owns the result.
extern "C" [[gnu::visibility("default")]] InferenceSession* face_gaussian_open_session(
    std::span<const char> onnx);

}  // namespace fg
