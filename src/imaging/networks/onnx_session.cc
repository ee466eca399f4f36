#include <onnxruntime_cxx_api.h>

#include <stdexcept>

#include "imaging/networks/session.h"

namespace fg {
namespace {

Ort::Env& environment() {
  static Ort::Env quiet(ORT_LOGGING_LEVEL_FATAL);
  quiet.DisableTelemetryEvents();
  return quiet;
}

// With one thread it starts none, so the process can fork. Its arena and its plans would grow with
// each new size of photo.
Ort::SessionOptions options() {
  Ort::SessionOptions chosen;
  chosen.SetIntraOpNumThreads(1).SetInterOpNumThreads(1).DisableCpuMemArena().DisableMemPattern();
  return chosen;
}

Tensor copy_of(const Ort::Value& value) {
  const Ort::TensorTypeAndShapeInfo about = value.GetTensorTypeAndShapeInfo();
  if (about.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
    throw std::runtime_error("its output is not of 32-bit floats");
  }
  const auto* numbers = value.GetTensorData<float>();
  return {about.GetShape(), {numbers, numbers + about.GetElementCount()}};
}

class OnnxSession final : public InferenceSession {
 public:
  explicit OnnxSession(std::span<const char> onnx)
      : session_(environment(), onnx.data(), onnx.size(), options()),
        input_(session_.GetInputNameAllocated(0, allocator_).get()),
        first_output_(session_.GetOutputNameAllocated(0, allocator_).get()) {}

  std::vector<int64_t> input_shape() const override {
    return session_.GetInputTypeInfo(0).GetTensorTypeAndShapeInfo().GetShape();
  }

  std::vector<Tensor> run(const Tensor& input, std::span<const std::string> outputs) override {
    const Ort::Value value =
        Ort::Value::CreateTensor(allocator_.GetInfo(), const_cast<float*>(input.numbers.data()),
                                 input.numbers.size(), input.shape.data(), input.shape.size());
    const char* input_name = input_.c_str();
    std::vector<const char*> names;
    for (const std::string& name : outputs.empty() ? std::span(&first_output_, 1) : outputs) {
      names.push_back(name.c_str());
    }
    std::vector<Tensor> results;
    for (const Ort::Value& result :
         session_.Run(Ort::RunOptions(), &input_name, &value, 1, names.data(), names.size())) {
      results.push_back(copy_of(result));
    }
    return results;
  }

 private:
  Ort::AllocatorWithDefaultOptions allocator_;
  Ort::Session session_;
  const std::string input_;
  const std::string first_output_;
};

}  // namespace

InferenceSession* face_gaussian_open_session(std::span<const char> onnx) {
  return new OnnxSession(onnx);
}

}  // namespace fg
