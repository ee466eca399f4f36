#include "imaging/finding/yunet.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace fg {
namespace {

constexpr std::array kStrides{8, 16, 32};

// Four for each stride.
const std::vector<std::string>& output_names() {
  static const std::vector<std::string> names{"cls_8",  "obj_8",  "bbox_8",  "kps_8",
                                              "cls_16", "obj_16", "bbox_16", "kps_16",
                                              "cls_32", "obj_32", "bbox_32", "kps_32"};
  return names;
}

cv::Mat3b padded(const cv::Mat3b& rgb) {
  const auto missing = [](int length) { return -length & (kStrides.back() - 1); };
  cv::Mat3b whole;
  cv::copyMakeBorder(rgb, whole, 0, missing(rgb.rows), 0, missing(rgb.cols),
                     cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, cv::Scalar::all(kBeyondPhoto));
  return whole;
}

// `box` and `offsets` are in strides, from the cell's corner at `to_photo(0)`.
Detection decoded(const float* box, const float* offsets, const Similarity& to_photo,
                  double score) {
  const cv::Size2d size(std::exp(box[2]), std::exp(box[3]));
  const double longer = std::max(size.width, size.height);
  Detection face{to_photo.after({longer, {box[0], box[1]}}), size / longer, {}, score};
  for (size_t i = 0; i < face.points.size(); ++i) {
    face.points[i] = to_photo({offsets[2 * i], offsets[2 * i + 1]});
  }
  return face;
}

}  // namespace

std::vector<Detection> run_yunet(const Network& yunet, const cv::Mat3b& rgb,
                                 const Similarity& to_photo, double least_score) {
  const cv::Mat3b input = padded(rgb);
  const std::vector<Tensor> outputs = yunet.run(tensor_of(input, {.is_bgr = true}), output_names());
  std::vector<Detection> faces;
  for (const Tensor* head = outputs.data(); const int stride : kStrides) {
    const auto& classes = (head++)->numbers;
    const auto& objects = (head++)->numbers;
    const auto& boxes = (head++)->numbers;
    const auto& points = (head++)->numbers;
    const size_t cells = input.total() / stride / stride;
    if (classes.size() != cells || objects.size() != cells || boxes.size() != 4 * cells ||
        points.size() != 10 * cells) {
      throw yunet.error("its outputs are not YuNet's");
    }
    for (size_t cell = 0; cell < cells; ++cell) {
      const double score = std::sqrt(classes[cell] * objects[cell]);
      if (!(score >= least_score)) continue;
      const auto [row, column] = std::div(static_cast<int>(cell), input.cols / stride);
      const Similarity to_picture{stride, Position(column * stride, row * stride)};
      faces.push_back(
          decoded(&boxes[4 * cell], &points[10 * cell], to_photo.after(to_picture), score));
    }
  }
  std::ranges::stable_sort(faces, std::greater(), &Detection::score);
  return faces;
}

}  // namespace fg
