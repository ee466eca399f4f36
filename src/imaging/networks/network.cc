#include "imaging/networks/network.h"

#include <dlfcn.h>

#include <fstream>
#include <opencv2/core.hpp>

#include "base/checksum.h"
#include "imaging/models/layout.h"

namespace fg {
namespace {

auto session_opener(const std::filesystem::path& runtime) {
  void* library = dlopen(runtime.c_str(), RTLD_LAZY);
  void* opener = library == nullptr ? nullptr : dlsym(library, "face_gaussian_open_session");
  if (opener == nullptr) {
    throw Error(Fault::missing_model, "could not load ONNX Runtime: {}", dlerror())
        .with_hint("{}", kMakeModels);
  }
  return reinterpret_cast<decltype(&face_gaussian_open_session)>(opener);
}

std::vector<char> contents_of(const std::filesystem::path& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw unusable_model_file(path, error.message(), kMakeModels);
  std::vector<char> bytes(size);
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw unusable_model_file(path, std::generic_category().message(errno),
                              "Let the server's user read it.");
  }
  return bytes;
}

template <class Work>
auto blaming(const Network& network, Work work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    std::string reason = error.what();
    // ONNX Runtime passes every failure on as text.
    if (reason.contains("bad_alloc")) throw std::bad_alloc();
    std::ranges::replace(reason, '\n', ' ');
    throw network.error(reason);
  }
}

}  // namespace

Network::Network(const Installation& installation, const std::string& file, const Checksums& known)
    : path_(installation.models / file) {
  const std::vector<char> onnx = contents_of(path_);
  checksum_ = fg::checksum(std::as_bytes(std::span(onnx)));
  if (known.contains(file) && known.at(file) != fmt::format("{:016x}", checksum_)) {
    throw error("it is damaged, or is not the file that its checksum is for");
  }
  const auto open = session_opener(installation.runtime());
  session_.reset(blaming(*this, [&] { return open(onnx); }));
}

bool Network::takes_channels_last() const {
  const std::vector<int64_t> shape = blaming(*this, [&] { return session_->input_shape(); });
  return shape.size() == 4 && shape[3] == 3;
}

std::vector<Tensor> Network::run(const Tensor& input, std::span<const std::string> outputs) const {
  return blaming(*this, [&] { return session_->run(input, outputs); });
}

Error Network::error(std::string_view reason) const {
  return unusable_model_file(path_, reason,
                             "Install the file again, or correct the manifest that names it.");
}

Tensor tensor_of(const cv::Mat3b& rgb, const PixelFormat& format, bool channels_last) {
  Tensor tensor{{1, 3, rgb.rows, rgb.cols}, std::vector<float>(3 * rgb.total())};
  std::array<cv::Mat, 3> colours;
  cv::split(rgb, colours.data());
  std::array<cv::Mat, 3> planes;
  for (int i = 0; i < 3; ++i) {
    if (!channels_last) planes[i] = cv::Mat(rgb.size(), CV_32F, &tensor.numbers[i * rgb.total()]);
    colours[format.is_bgr ? 2 - i : i].convertTo(planes[i], CV_32F, 1 / format.scale[i],
                                                 -format.mean[i] / format.scale[i]);
  }
  if (channels_last) {
    tensor.shape = {1, rgb.rows, rgb.cols, 3};
    cv::merge(planes.data(), 3, cv::Mat(rgb.size(), CV_32FC3, tensor.numbers.data()));
  }
  return tensor;
}

}  // namespace fg
