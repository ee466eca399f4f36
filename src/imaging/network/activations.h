#pragma once

#include <Eigen/Core>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace fg {

// A picture of many channels, stored pixel after pixel inside a border of zeros.
class Activations {
 public:
  // The next layer's padding may be as wide as the border.
  Activations(cv::Size size, int channels, int border);

  // As dlib's networks take a photo.
  Activations(const cv::Mat3b& rgb, const std::array<float, 3>& mean_colour);

  cv::Size size() const { return size_; }
  int channels() const { return channels_; }
  ptrdiff_t row_length() const { return ptrdiff_t{size_.width + 2 * border_} * channels_; }

  float* at(int row, int column) { return &numbers_[offset(row, column)]; }
  const float* at(int row, int column) const { return &numbers_[offset(row, column)]; }
  auto pixel(int row, int column) { return Eigen::ArrayXf::Map(at(row, column), channels_); }

  void rectify() { numbers_ = numbers_.max(0); }

 private:
  ptrdiff_t offset(int row, int column) const {
    return (row + border_) * row_length() + ptrdiff_t{column + border_} * channels_;
  }

  cv::Size size_;
  int channels_;
  int border_;
  Eigen::ArrayXf numbers_;
};

inline Activations::Activations(cv::Size size, int channels, int border)
    : size_(size),
      channels_(channels),
      border_(border),
      numbers_(Eigen::ArrayXf::Zero(row_length() * (size.height + 2 * border))) {}

inline Activations::Activations(const cv::Mat3b& rgb, const std::array<float, 3>& mean_colour)
    : Activations(rgb.size(), 3, 0) {
  float* next = numbers_.data();
  for (const cv::Vec3b& colour : rgb) {
    for (int i = 0; i < 3; ++i) *next++ = (static_cast<float>(colour[i]) - mean_colour[i]) / 256;
  }
}

}  // namespace fg
